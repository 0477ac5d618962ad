/** A Python docstring arrives with the indentation of its function. */
export function dedent(text: string): string {
  const [first = '', ...rest] = text.trimEnd().split('\n');
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join('\n').trimStart();
}
