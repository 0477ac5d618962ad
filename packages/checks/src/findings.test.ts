import { verbatim } from '@mcp-inspect/i18n';
import { expect, test } from 'vitest';
import { script } from '../../trace/test/script.ts';
import { Findings } from './findings.ts';
import { findingQueries } from './queries.ts';

const fix = verbatim('');
const info = { severity: 'hint', summary: '', source: { title: 'test' } };

test('a flood makes one finding that marks every row, until it is muted or the server restarts', () => {
  const { conversation, record } = script();
  const findings = new Findings(conversation);
  record({ type: 'connect', transport: 'stdio' });
  for (let line = 0; line < 5000; line++) record({ type: 'stdout', text: `line ${line}` });

  expect(findings.list()).toMatchObject([
    { rule: 'stdout-noise', count: 5000, message: { english: expect.stringContaining('line 0') } },
  ]);
  expect(findings.current()[0].evidence).toHaveLength(100);
  expect(findingQueries.rowMarks(findings, { rows: [1, 2500] }).map((marks) => marks.length)).toEqual([0, 1]);
  expect(findings.atRow(5001)[0].message.english).toContain('"line 4999"');

  findings.mute('stdout-noise');
  expect(findings.summary()).toMatchObject({ error: 0, mutedRules: ['stdout-noise'] });
  expect(findingQueries.rowMarks(findings, { rows: [2500] })).toEqual([[]]);
  findings.mute('stdout-noise', false);
  expect(findings.summary().error).toBe(1);

  record({ type: 'close' });
  record({ type: 'connect', transport: 'stdio' });
  expect(findings.summary().error).toBe(0);
  expect(findings.list()[0].earlier).toBe(true);
});

test('rules that throw, or that tell every repeat apart, harm nothing', async () => {
  const { conversation, record, client, server } = script();
  const fail = () => {
    throw new Error('broken');
  };
  const rules = [
    { ...info, id: 'hook', watch: () => ({ note: fail }) },
    { ...info, id: 'review', review: fail },
    {
      ...info,
      id: 'many',
      watch: ({ report }) => ({ note: ({ seq }) => report({ seq, group: `${seq}`, message: verbatim(''), fix }) }),
    },
  ];
  const findings = new Findings(conversation, { rules });
  client({ id: 1, method: 'tools/list' });
  server({ id: 1, result: { tools: [] } });
  for (let note = 0; note < 1000; note++) record({ type: 'note', text: '' });
  await findings.settled();
  const of = (id) => findings.list().filter(({ rule }) => rule === id);
  expect(of('not-checked').map(({ message }) => message.english)).toEqual([
    'The rule `hook` could not check this. The rule failed with this error: broken',
    'The rule `review` could not check this. The rule failed with this error: broken',
  ]);
  expect(of('many')).toHaveLength(26);
  expect(of('many').reduce((sum, { count }) => sum + count, 0)).toBe(1000);
});

test('findings about the catalog follow its latest lists', () => {
  const { conversation, client, server } = script();
  const review = ({ report }) => {
    for (const { id, seq } of conversation.catalog.entries('tools'))
      report({ seq, subject: { kind: 'tools', id }, message: verbatim(`about ${id}`), fix });
  };
  const findings = new Findings(conversation, { rules: [{ ...info, id: 'each', review }] });
  const list = (...names) => {
    client({ id: 1, method: 'tools/list' });
    server({ id: 1, result: { tools: names.map((name) => ({ name })) } });
  };
  list('a', 'b');
  expect(findingQueries.catalogMarks(findings, { kind: 'tools' }).map(([id]) => id)).toEqual(['a', 'b']);
  expect(findingQueries.findings(findings, { subject: { kind: 'tools', id: 'b' } })).toMatchObject([
    { message: { english: 'about b' }, count: 1 },
  ]);
  list();
  expect(findings.list()).toEqual([]);
});

test('a printed line marks the call that it came in, unless that is in doubt', () => {
  const { conversation, record, call, server } = script();
  const findings = new Findings(conversation);
  const print = (text) => record({ type: 'stdout', text });
  const saidAt = (seq) => findings.atRow(conversation.rows.rowOf(seq)).flatMap(({ evidence }) => evidence);
  print('before');
  const first = call(1);
  print('alone');
  const second = call(2);
  print('either');
  for (const id of [1, 2]) server({ id, result: { content: [{ type: 'text', text: 'x' }] } });
  print('after');
  expect(saidAt(first)).toMatchObject([{ message: { english: expect.stringContaining('"alone"') } }]);
  expect(saidAt(second)).toEqual([]);
});

test('a finding is identified by ids and codes, and all its words can be translated', () => {
  const { conversation, record, client, server } = script();
  const findings = new Findings(conversation);
  record({ type: 'stdout', text: 'hello' });
  client({ id: 1, method: 'tools/list' });
  const tools = ['one.a', 'two.b'].map((name) => ({ name, description: name, inputSchema: {} }));
  server({ id: 1, result: { tools } });
  server({ method: 'notifications/tasks/status', params: { taskId: 'a', status: 'done' } });

  const found = findings.list();
  expect(Object.fromEntries(found.map(({ key, count }) => [key, count]))).toEqual({
    'stdout-noise line': 1,
    'invalid-task status check.invalid-task.status-fix': 1,
    'invalid-schema check.invalid-schema.input-root-fix': 2,
    'tool-name characters': 2,
  });
  expect(JSON.stringify(found.map(({ message, fix }) => [message, fix]))).not.toContain('"verbatim"');
});
