import { expect, test } from 'vitest';
import { DIRECTORIES } from './directories/index.ts';
import { FAMILIES } from './rules/index.ts';

const SECTIONS = [
  ...Object.entries(FAMILIES),
  ...Object.entries(DIRECTORIES).map(([name, { rules }]) => [`Only with \`check --directory ${name}\``, rules]),
];
const RULES = SECTIONS.flatMap(([, rules]) => rules);

const link = ({ title, url }) => (url ? `[${title.english}](${url})` : title.english);
const cells = ({ id, severity, summary, source }) =>
  [`\`${id}\``, severity, summary.english, link(source)].map((cell) => cell.replaceAll('|', '\\|'));

/** Padded as the formatter pads it. */
function table([family, rules]) {
  const [head, ...body] = [['Rule', 'Severity', 'When', 'Source'], ...rules.map(cells)];
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [`## ${family}\n`, ...[head, widths.map((width) => '-'.repeat(width)), ...body].map(line)].join('\n');
}

const HEAD = `# Rules

<!-- Generated from packages/checks/src/rules. To update it: npx vitest run rules-page --update -->

An \`error\` breaks the specification or the connection. A \`warning\` is something that a named host refuses, cuts or
changes. A \`hint\` is advice. A rule's milder cases come with a lower severity than the one below.
A [directory's](checks.md#directories) requirement is an \`error\` too, once you ask for that check.

The hosts' limits come from their documentation, source and error messages, and were not tried against running hosts.
They change, so each has the date of its source or, for an undated one, the month in which it was read.
[Checking a server](checks.md) tells how to run and mute the rules.`;

test('docs/rules.md lists every rule; `npx vitest run rules-page --update` writes it', async () => {
  const page = `${[HEAD, ...SECTIONS.map(table)].join('\n\n')}\n`;
  await expect(page).toMatchFileSnapshot('../../../docs/rules.md');
});

test('rule ids are distinct', () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});
