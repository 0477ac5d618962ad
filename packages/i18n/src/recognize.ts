// Version 0.1.0 stored only the English of a message in a trace. This finds its code and parameters again.
import { type Params, sentences, type Translatable, VERBATIM, verbatim } from './translatable.ts';

/** One wording of a message: fixed text, with a parameter between each two pieces. A name with `#` is a number. */
export type Wording = [code: string, pieces: string[], names: string[]];

const MAX_LENGTH = 4000;
const MAX_SENTENCES = 8;
const MAX_DEPTH = 3;

/** The text between the pieces. It takes the first place where each fits, so no input makes it slow. */
function valuesBetween(text: string, [first = '', ...pieces]: string[]): string[] | undefined {
  if (!text.startsWith(first)) return undefined;
  const values = [];
  let at = first.length;
  for (const [index, piece] of pieces.entries()) {
    const start = index === pieces.length - 1 ? text.length - piece.length : text.indexOf(piece, at);
    if (start < at || !text.startsWith(piece, start)) return undefined;
    values.push(text.slice(at, start));
    at = start + piece.length;
  }
  return at === text.length ? values : undefined;
}

function recognizeOne(english: string, wordings: Wording[], depth: number): Translatable | undefined {
  for (const [code, pieces, names] of wordings) {
    const entries = valuesBetween(english, pieces)?.map((value, index) => {
      const name = names[index] as string;
      if (name.startsWith('#')) return [name.slice(1), Number(value.replaceAll(',', ''))];
      return [name, recognize(value, wordings, depth + 1)];
    });
    if (entries?.every(([, value]) => !Number.isNaN(value)))
      return { code, params: Object.fromEntries(entries) as Params, english };
  }
  return undefined;
}

/** A sentence that is in no wording stays as it is. Wordings are tried in order, so the longest should come first. */
export function recognize(english: string, wordings: Wording[], depth = 0): Translatable {
  const rest = english.split(/(?<=[.?]) /);
  if (english.length > MAX_LENGTH || rest.length > MAX_SENTENCES || depth > MAX_DEPTH) return verbatim(english);
  const parts: Translatable[] = [];
  while (rest.length > 0) {
    // A message may have several sentences. Take the fewest that make one, or its last parameter would swallow the next.
    let [found, count]: [Translatable | undefined, number] = [undefined, 0];
    while (!found && count < rest.length) found = recognizeOne(rest.slice(0, ++count).join(' '), wordings, depth);
    const [first = ''] = rest.splice(0, found ? count : 1);
    parts.push(found ?? verbatim(first));
  }
  return parts.every(({ code }) => code === VERBATIM) ? verbatim(english) : sentences(...parts);
}
