// Runs the named cases, or all, and prints a Markdown table. A case returns rows:
// { name, unit, ours, floor?, official?, target?: [most], [factor, 'floor' | 'official'] or [margin, 'over floor'] }.
import { availableParallelism, cpus } from 'node:os';
import { chat } from './cases/chat.mjs';
import { exports } from './cases/exports.mjs';
import * as headless from './cases/headless.mjs';
import { million } from './cases/million.mjs';
import * as page from './cases/page.mjs';
import { session } from './cases/session.mjs';
import { size } from './cases/size.mjs';
import { tap } from './cases/tap.mjs';

const CASES = { ...headless, ...page, chat, million, exports, session, tap, size };

const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function cell(value, unit) {
  if (value instanceof Error) return value.message.split('\n')[0];
  return value === undefined ? '' : `${figure(value)} ${unit}`;
}

/** The figure that the target limits, and both in words. */
function compare({ ours, unit, target: [most, rival], ...rivals }) {
  if (!rival) return { measured: ours, goal: `${most} ${unit}` };
  if (rival === 'over floor') {
    const measured = ours - rivals.floor;
    return { measured, goal: `floor + ${most} ${unit}`, shown: `${measured < 0 ? '' : '+'}${cell(measured, unit)}` };
  }
  const measured = ours / rivals[rival];
  return { measured, goal: `${most} × ${rival}`, shown: `${figure(measured)} ×` };
}

function judge(row) {
  if (!row.target) return { isMet: !(row.ours instanceof Error), cells: ['', ''] };
  const { measured, goal, shown } = compare(row);
  const isMet = measured <= row.target[0];
  return { isMet, cells: [goal, [shown, isMet ? 'met' : 'MISSED'].filter(Boolean).join(', ')] };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
if (!names.every((name) => Object.hasOwn(CASES, name))) {
  console.error(`The cases are ${Object.keys(CASES).join(', ')}.`);
  process.exit(1);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}\n`);
console.log('| Case | mcp-inspect | Floor | Official 2.12 | Target | Outcome |\n|---|--:|--:|--:|--:|---|');
for (const name of names) {
  for (const row of await CASES[name]()) {
    const { isMet, cells } = judge(row);
    const figures = [row.ours, row.floor, row.official].map((value) => cell(value, row.unit));
    console.log(`| ${[row.name, ...figures, ...cells].join(' | ')} |`);
    if (!isMet) process.exitCode = 1;
  }
}
