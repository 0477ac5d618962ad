/** The source of a call, without the indentation that it has in the file. */
export function withoutIndent(source: string): string {
  const lines = source.split(/\r\n?|\n/);
  const indent = /^[ \t]*(?=\}$)/.exec(lines.at(-1) ?? '')?.[0] ?? '';
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
}
