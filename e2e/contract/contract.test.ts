// Holds the build to what released builds printed. e2e/README.md tells how to record a new case.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { test } from 'vitest';
import { folderWith, homeAt } from '../support/folders.ts';
import { cliPath, inRepo, repoRoot, runCli, startProcess } from '../support/index.ts';
import { CASES, FILES, SERVERS } from './cases.ts';
import { mapMembers, toExpectation, toRecording } from './recording.ts';

const releasedCli = process.env.MCP_INSPECT_TEST_RECORD;
const cli = resolve(releasedCli ?? cliPath);
const { version } = JSON.parse(readFileSync(join(cli, '../../package.json'), 'utf8'));

function recordingOf(name: string, output: object) {
  const path = inRepo('e2e/contract/fixtures', `${name}.json`);
  if (releasedCli && !existsSync(path)) writeFileSync(path, `${JSON.stringify(toRecording(output), null, 1)}\n`);
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** Replaces what depends on the machine, the run or the release number. */
function portable(value, cwd: string) {
  if (value === version) return '<version>';
  if (typeof value !== 'string') return mapMembers(value, (member) => portable(member, cwd));
  return value
    .replaceAll(process.execPath, '<node>')
    .replaceAll(cwd, '<cwd>')
    .replaceAll(repoRoot, '<repository>/')
    .replace(/<(repository|cwd)>\S*/g, (path) => path.replaceAll(sep, '/'))
    .replaceAll(`mcp-inspect/${version}`, 'mcp-inspect/<version>')
    .replace(/127\.0\.0\.1:\d+/g, '127.0.0.1:<port>');
}

async function expand(word: string, cwd: string, onTestFinished) {
  if (!word.startsWith('URL:')) return SERVERS[word] ?? word;
  const server = startProcess([...SERVERS.SCRIPTED, word.slice('URL:'.length), '--http'], { cwd });
  onTestFinished(() => server.stop());
  return (await server.waitFor('stdout', /http:\S+(?=\s)/))[0];
}

test.concurrent.for(CASES)('%s: %s', async ([name, line, read], { expect, onTestFinished }) => {
  const cwd = folderWith(FILES);
  const args = await Promise.all(line.split(' ').map((word) => expand(word, cwd, onTestFinished)));
  const outcome = await runCli(args.flat(), { cli, cwd, env: { ...homeAt(cwd), PATH: cwd } });
  const output = portable({ exitCode: outcome.code, ...read({ ...outcome, cwd }) }, cwd);
  expect(output, outcome.stderr).toMatchObject(toExpectation(recordingOf(name, output)));
});

// No command prints the rules' severities. They are read from docs/rules.md, which a unit test holds to the source.
test('rules: every id can be muted, and keeps its severity', async ({ expect }) => {
  const page = readFileSync(join(cli, '../../docs/rules.md'), 'utf8');
  const rows = [...page.matchAll(/^\| `([\w-]+)` +\| (\w+)/gm)];
  const severities = Object.fromEntries(rows.map(([, id, severity]) => [id, severity]));
  const recorded = recordingOf('rules', severities);
  expect(severities).toMatchObject(recorded);
  const muted = Object.keys(recorded).flatMap((id) => ['--mute', id]);
  const { code, stdout } = await runCli(['check', '--json', ...muted, 'faults.jsonl'], { cli, cwd: folderWith(FILES) });
  expect([code, JSON.parse(stdout).findings]).toEqual([0, []]);
});
