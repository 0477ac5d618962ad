/** The source of a call, without the indentation that it has in the file. */
export function withoutMargin(source: string): string {
  const lines = source.split(/\r\n?|\n/);
  const margin = /^[ \t]*(?=\}$)/.exec(lines.at(-1) ?? '')?.[0] ?? '';
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join('\n');
}
