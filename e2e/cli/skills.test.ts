import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../support/check.ts';
import { folderWith } from '../support/folders.ts';
import { runCli, tempDir } from '../support/index.ts';
import { faultySkills, sdkSkills } from '../support/skills.ts';

describe.each(['2025-11-25', '2026-07-28'])("the official SDK's skills under %s", (revision) => {
  test('are listed, and verified with no finding, also from the trace', async () => {
    const target = ['--protocol', revision, '--', ...sdkSkills()];
    const listed = await runCli(['list', 'skills', ...target]);
    expect(listed.stdout).toMatch(/skill:\/\/refunds\/SKILL\.md\s+处理退款。/);
    expect(listed.stderr).toBe('');

    const trace = join(tempDir(), 'trace.jsonl');
    const { code, stdout } = await runCli(['check', '--trace', trace, ...target]);
    expect(stdout).toMatch(/^No findings\. .* 3 skills .* Verified 7 of 7 skill files\.\n$/);
    expect(code).toBe(0);
    expect((await runCli(['check', trace])).stdout).toMatch(/^No findings\. .* Verified 7 of 7 skill files\./);
  });
});

test('says when the SDK leaves a skill out, and when none is listed', async () => {
  const spaced = '--- \nname: spaced\ndescription: Has a space.\n---\n';
  const one = await check(['--', ...sdkSkills({ 'spaced/SKILL.md': spaced })]);
  expect(one.findings).toMatchObject([{ rule: 'skill-not-listed', severity: 'warning' }]);
  expect(one.said('skill-not-listed')).toMatch(/"spaced\/SKILL\.md".*must begin with a "---" line.*space after it/);

  const folder = folderWith({ 'mac/SKILL.md': spaced.replace(' ', '').replaceAll('\n', '\r'), 'low/skill.md': '' });
  const { said } = await check(['--', ...sdkSkills().with(-1, folder)]);
  expect(said('skill-not-listed')).toMatch(/^warning: .*"mac\/SKILL\.md"/m);
  expect(said('skill-not-listed')).toMatch(/^warning: .*"low\/skill\.md".*case-sensitive/m);
  expect(said('skill-not-listed')).toMatch(/^hint: .*lists no skill/m);
});

test('a trace with no reads verifies nothing', async () => {
  const trace = join(tempDir(), 'trace.jsonl');
  await runCli(['list', '--trace', trace, '--', ...faultySkills('edited')]);
  expect((await runCli(['check', trace])).stdout).toContain('Verified 0 of 2 skill files.');
});

test('a secret that an export has masked is not called a fault of the server', async () => {
  const [trace, exported] = [join(tempDir(), 'trace.jsonl'), join(tempDir(), 'masked.jsonl')];
  const target = sdkSkills({ 'pdf-forms/scripts/fill.py': `KEY = "sk-${'a1B2'.repeat(12)}"\n` });
  await runCli(['check', '--trace', trace, '--', ...target]);
  await runCli(['export', trace, '--output', exported]);
  const { code, stdout } = await runCli(['check', exported]);
  expect(stdout).toContain('An export may have hidden a secret');
  expect(stdout).toContain('Verified 6 of 7');
  expect(code).toBe(0);
});

test('diff names each changed file and field', async () => {
  const before = join(tempDir(), 'before.json');
  writeFileSync(before, (await runCli(['list', '--json', '--', ...sdkSkills()])).stdout);
  expect((await runCli(['diff', before, '--', ...sdkSkills()])).stdout).toContain('No changes');
  const target = sdkSkills({
    'pdf-forms/scripts/fill.py': 'print("FILLED")\n',
    'pdf-forms/new.md': 'New',
    'refunds/SKILL.md': '---\nname: refunds\ndescription: Refund.\n---\n',
  });
  const { stdout } = await runCli(['diff', before, '--', ...target]);
  expect(stdout).toContain('skill://pdf-forms/scripts/fill.py changed.');
  expect(stdout).toContain('skill://pdf-forms/new.md was added.');
  expect(stdout).toContain('description changed.');
  expect(stdout).not.toContain('logo.png');
});

const FAULTS: [fault: string, rule: string, said: RegExp][] = [
  ['edited', 'skill-file-differs', /sent 13 bytes with `sha256:.*build the manifest again/],
  ['crlf', 'skill-file-differs', /line endings differ.*read_bytes/],
  ['bom', 'skill-file-differs', /byte order mark/],
  ['base64', 'skill-file-differs', /that of the Base64 text/],
  ['characters', 'skill-file-differs', /has 20 bytes, but the manifest says 16\. That is the number of characters/],
  ['bare-digest', 'skill-manifest', /no valid `digest`/],
  ['unlisted', 'skill-manifest', /notes\.md", but the manifest does not list it/],
  ['twice', 'skill-manifest', /SKILL\.md" is listed more than once/],
  ['no-self', 'skill-manifest', /does not list SKILL\.md/],
  ['outside', 'skill-manifest', /not a file in the folder/],
  ['backslash', 'skill-manifest', /has a backslash.*as_posix/],
  ['no-manifest', 'skill-manifest', /neither a list nor "dynamic"/],
  ['missing', 'skill-unreadable', /cannot be read: .*Not found/],
  ['dynamic', 'skill-dynamic', /^hint/],
  ['folder', 'skill-name', /name is "other", but its folder is "folder"/],
  ['Bad_Name', 'skill-name', /not a valid name/],
  ['long-description', 'skill-fields', /1,025 characters/],
  ['metadata', 'skill-fields', /not a map from strings to strings/],
  ['other-description', 'skill-front-matter', /is "Use it\." in SKILL\.md, but "Something else\." in the entry/],
  ['dropped-field', 'skill-front-matter', /`license` is in SKILL\.md, but not in the entry/],
  ['colon', 'skill-front-matter', /Line 3 of SKILL\.md is not valid YAML.*in quotes/],
  ['many-files', 'skill-too-large', /^warning.*513 files/],
  ['no-get', 'skill-get', /^error.*`skills\/get` fails/],
  ['stale-list', 'skill-get', /^warning.*different files/],
];

test('each fault gets its own rule and cause, and no other', async () => {
  const { code, findings } = await check(['--', ...faultySkills('healthy', ...FAULTS.map(([fault]) => fault))]);
  const all = findings.flatMap(({ rule, severity, fix, evidence }) =>
    evidence.map(({ subject, message }) => ({ id: subject?.id, rule, text: `${severity}: ${message} ${fix}` })),
  );
  const about = (fault: string) => all.filter(({ id }) => id === `skill://${fault}/SKILL.md`);
  for (const [fault, rule, said] of FAULTS) {
    expect.soft([...new Set(about(fault).map((each) => each.rule))], fault).toEqual([rule]);
    const texts = about(fault).map(({ text }) => text);
    expect.soft(texts, fault).toContainEqual(expect.stringMatching(said));
  }
  expect(about('healthy')).toEqual([]);
  expect(all.filter(({ id }) => !id)).toEqual([]);
  expect(code).toBe(6);
});

test('skills need the resources capability', async () => {
  expect((await check(['--', ...faultySkills('no-resources')])).rules).toContain('skills-without-resources');
});

test.each([
  ['aliases', /more than 100 YAML aliases/],
  ['silent', /got no reply for skill:\/\/silent\/notes\.md\. 1 file was not checked/],
  ['too-many-files', /at most 2,000 requests\. 102 files were not checked/],
  ['huge', /at most 64 MB\. 1 file was not checked/],
])('check says what it left out: %s', async (fault, reason) => {
  const { code, said } = await check(['--timeout', '3000', '--', ...faultySkills(fault)]);
  expect(said('not-checked')).toMatch(reason);
  expect(code).toBe(6);
});
