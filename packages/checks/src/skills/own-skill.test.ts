import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { entryProblems } from './entry-problems.ts';

test('the SKILL.md that we ship is short, and its front matter passes our own rules', () => {
  const text = readFileSync(new URL('../../../../skills/mcp-inspect/SKILL.md', import.meta.url), 'utf8');
  const frontmatter = parse(/^---\r?\n(.*?)\n---/s.exec(text)?.[1] ?? '');
  const problemsOf = (fields: object) =>
    entryProblems({ uri: 'skill://mcp-inspect/SKILL.md', frontmatter: fields }).filter(
      ({ path }) => path[0] === 'frontmatter',
    );
  expect(frontmatter.name).toBe('mcp-inspect');
  expect(problemsOf(frontmatter)).toEqual([]);
  expect(problemsOf({ ...frontmatter, description: '' })).not.toEqual([]);
  expect(text.length).toBeLessThan(4000);
});
