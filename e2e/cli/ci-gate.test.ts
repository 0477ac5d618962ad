import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commandsIn, docBlock } from '../support/ci-doc.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli } from '../support/index.ts';

const HEALTHY = readFileSync(inRepo('e2e/servers/shop-server.mjs'), 'utf8');
const STEPS = commandsIn(docBlock('yaml'));
const [UPDATE] = commandsIn(docBlock('sh'));
let baseline = '';

function repository(source) {
  const cwd = folderWith({
    'package.json': { type: 'module' },
    'server.js': source,
    'mcp-inspect.json': docBlock('json'),
    'mcp-baseline.json': baseline,
  });
  symlinkSync(inRepo('node_modules'), join(cwd, 'node_modules'), 'junction');
  return cwd;
}

/** Runs the workflow's steps as the runner would. Gives the error annotations of each step that fails. */
async function failures(cwd, steps = STEPS) {
  const failed = {};
  for (const args of steps) {
    const { code, stdout, stderr } = await runCli(args, {
      cwd,
      env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd },
    });
    const errors = stderr.split('\n').filter((line) => line.startsWith('::error'));
    expect(code, stdout + stderr).toBe(errors.length > 0 ? 6 : 0);
    if (code !== 0) failed[args[0]] = errors.map(decodeURIComponent);
  }
  return failed;
}

function seeded(before, after) {
  expect(HEALTHY).toContain(before);
  return repository(HEALTHY.replace(before, () => after));
}

const only = (pattern) => [expect.stringMatching(pattern)];

beforeAll(async () => {
  const cwd = repository(HEALTHY);
  expect(await runCli(UPDATE, { cwd })).toMatchObject({ code: 0 });
  baseline = readFileSync(join(cwd, 'mcp-baseline.json'), 'utf8');
});

test('the documented gate passes on a healthy server', async () => {
  expect(STEPS.map(([name]) => name)).toEqual(['check', 'diff', 'test', 'exercise']);
  expect(await failures(repository(HEALTHY))).toEqual({});
});

test('it stops an ignored limit', async () => {
  expect(await failures(seeded('.slice(0, limit)', ''))).toEqual({
    test: only(/^::error file=mcp-inspect.json,line=4,.*keeps to the limit.*expected.*2.*actual.*3/s),
  });
});

test('it stops a leaked email', async () => {
  expect(await failures(seeded('.map(({ id, customer }) => ({ id, customer }))', ''))).toEqual({
    test: only(/line=10,.*shows no email.*ada@example\.com/s),
  });
});

test('it stops a cart that sessions share', async () => {
  const inOneFile = `import fs from 'node:fs';
const cart = {
  get items() { return fs.existsSync('cart.json') ? JSON.parse(fs.readFileSync('cart.json')) : []; },
  set items(items) { fs.writeFileSync('cart.json', JSON.stringify(items)); },
};`;
  expect(await failures(seeded('const cart = { items: [] };', inOneFile))).toEqual({
    test: only(/another session has its own cart.*actual.*"tea"/s),
  });
});

test('it stops a new tool, also once the baseline has it, until a call covers it', async () => {
  const tool = `server.registerTool('refund', { title: 'Refund', description: 'Refunds the last order.' }, () => reply({}));`;
  const cwd = seeded('await server.connect', `${tool}\nawait server.connect`);
  const uncovered = only(/coverage.*Never called: refund/s);
  expect(await failures(cwd)).toEqual({ diff: only(/\+ tool refund added/), test: uncovered });
  await runCli(UPDATE, { cwd });
  expect(await failures(cwd, STEPS.slice(1, 3))).toEqual({ test: uncovered });
});

test('it stops a dropped destructiveHint, and names the documented command', async () => {
  const failed = await failures(seeded('destructiveHint: true, ', ''));
  expect(failed).toEqual({ diff: only(/tool empty_cart changed\n.*annotations.destructiveHint was removed/) });
  const [, line] = /^::error file=mcp-baseline.json,line=(\d+),/.exec(failed.diff[0]);
  expect(baseline.split('\n')[line]).toContain('"name": "empty_cart"');
  expect(failed.diff[0]).toContain(`mcp-inspect ${UPDATE.join(' ')}`);
});

test('it stops a crash on an apostrophe', async () => {
  // A pattern that finds no match gives null.
  const unchecked = `order.customer.includes(/^[^']*$/.exec(customer)[0])`;
  const failed = await failures(seeded('order.customer.includes(customer)', unchecked));
  expect(Object.keys(failed)).toEqual(['exercise']);
  for (const error of failed.exercise) expect(error).toMatch(/search_orders.*exception.*sent \{"customer":"[^"]*'/s);
});
