// What docs/ci.md tells users to write, read from the page itself.
import { readFileSync } from 'node:fs';
import { inRepo } from './paths.ts';

const page = readFileSync(inRepo('docs/ci.md'), 'utf8').replaceAll('\r\n', '\n');

export function docBlock(language: 'yaml' | 'sh' | 'json'): string {
  const block = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'm').exec(page)?.[1];
  if (!block) throw new Error(`docs/ci.md has no ${language} block.`);
  return block;
}

/** The arguments of each mcp-inspect command in a block. The page's commands have no quotes. */
export const commandsIn = (block: string): string[][] =>
  [...block.matchAll(/^(?: +run: )?mcp-inspect (.+)$/gm)].map(([, words = '']) => words.split(' '));
