/** Called with a stream's chunks in order. Returns the end offset of each line or event that ends in the chunk. */
export type FindEnds = (chunk: Buffer) => number[];

export const lineEnds: FindEnds = (chunk) => {
  const ends = [];
  for (let at = chunk.indexOf(0x0a); at !== -1; at = chunk.indexOf(0x0a, at + 1)) ends.push(at + 1);
  return ends;
};

/** A server-sent event ends with a blank line, which may be split over two chunks. */
export function eventEnds(): FindEnds {
  let carried = '';
  return (chunk) => {
    const text = carried + chunk.toString('latin1');
    const ends = [...text.matchAll(/\n\r?\n|\r\r/g)].map((blank) => blank.index + blank[0].length);
    const inChunk = ends.map((end) => end - carried.length);
    carried = text.slice(Math.max(ends.at(-1) ?? 0, text.length - 2));
    return inChunk;
  };
}
