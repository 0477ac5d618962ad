import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { runCli, targets, tempDir } from '../support/index.ts';
import { runTraced } from '../support/traced.ts';

const CORE_KEYS = ['tools', 'resources', 'resourceTemplates', 'prompts'];
const skill = { uri: 'skill://pdf/SKILL.md', frontmatter: { name: 'pdf', description: 'Fills forms.' }, resources: [] };
const page = (members: object) => ({ result: { resultType: 'complete', ttlMs: 0, cacheScope: 'private', ...members } });
const withLists = (capabilities: object) =>
  scripted({
    revision: '2026-07-28',
    capabilities,
    methods: {
      'skills/list': page({ skills: [skill] }),
      'events/list': page({ events: [{ name: 'rang', delivery: ['poll'] }] }),
    },
  });

function fileWith(text: string): string {
  const path = join(tempDir(), 'before.json');
  writeFileSync(path, text);
  return path;
}

test('lists the event types of the official SDK, beside the core lists', async () => {
  const { stdout } = await runCli(['list', 'events', '--', ...targets.events]);
  expect(stdout).toContain('incident.created(severity?, region?) poll, push, webhook');
  const all = await runCli(['list', '--json', '--', ...targets.events]);
  expect(Object.keys(JSON.parse(all.stdout))).toEqual([...CORE_KEYS, 'events']);
});

test('takes both spellings of events, and lists skills', async () => {
  const server = withLists({ events: {}, extensions: { 'io.modelcontextprotocol/skills': {} } });
  const { stdout } = await runCli(['list', '--', ...server]);
  expect(stdout).toBe('Skills (1)\n  skill://pdf/SKILL.md\n      Fills forms.\n\nEvents (1)\n  rang() poll\n');
});

test('asks nothing of a server that does not declare the extension', async () => {
  const server = withLists({ tools: {} });
  const { code, stdout, stderr, events } = await runTraced(['list', 'events', '--json', '--', ...server]);
  expect([code, stdout.trim()]).toEqual([0, '{"events":[]}']);
  expect(stderr).toContain('does not declare the extension io.modelcontextprotocol/events');
  expect(JSON.stringify(events)).not.toContain('events/list');
  expect(Object.keys(JSON.parse((await runCli(['list', '--json', '--', ...server])).stdout))).toEqual(CORE_KEYS);
});

test('says that an extension is not declared, in place of an empty list', async () => {
  const [skills, events] = await Promise.all([
    runCli(['list', 'skills', '--', ...targets.events]),
    runCli(['list', 'events', '--protocol', '2025-11-25', '--', ...targets.events]),
  ]);
  expect(skills).toMatchObject({
    code: 0,
    stdout: 'The server does not declare the extension io.modelcontextprotocol/skills.\n',
  });
  expect(events.stdout).toContain('It needs protocol 2026-07-28, and this connection uses 2025-11-25.');
});

test('diff judges event types, and does not compare a baseline that never listed them', async () => {
  const listed = (await runCli(['list', '--json', '--', ...targets.events])).stdout;
  const changed = await runCli(['diff', fileWith(listed), '--', ...targets.events, '--edited']);
  expect(changed.code).toBe(6);
  expect(changed.stdout).toContain('- event clock.ticked removed');
  expect(changed.stdout).toContain('+ event clock.tocked added');
  expect(changed.stdout).toMatch(/payload\.title: .*BREAKING/);
  expect(changed.stdout).toMatch(/delivery.*BREAKING/);

  const old = fileWith(JSON.stringify({ ...JSON.parse(listed), events: undefined }));
  for (const sides of [
    [old, fileWith(listed)],
    [fileWith(listed), old],
    [old, '--', ...targets.events],
  ]) {
    const { code, stdout, stderr } = await runCli(['diff', ...sides]);
    expect([code, stdout]).toEqual([0, 'No changes.\n']);
    expect(stderr).toContain('Not compared, as only one side lists them: events.');
  }
});
