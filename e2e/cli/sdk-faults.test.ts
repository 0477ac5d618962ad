// Faults that the field tests met in real SDKs, as traces, with the neighbours that must stay quiet.
import { expect, test } from 'vitest';
import { check } from '../support/check.ts';
import { notesSession, traceText, writeTrace } from '../support/traces.ts';

const checkEvents = (events: object[]) => check([writeTrace(traceText(events))]);

test('a Rust panic is a finding only while a call is waiting', async () => {
  const panic = ["thread 'tokio-runtime-worker' (7) panicked at src/notes.rs:12:5:", 'no such note'].map((text) => ({
    type: 'stderr',
    text,
  }));
  const during = await checkEvents([...notesSession().slice(0, -1), ...panic]);
  expect(during.said('panic-during-call')).toMatch(/^warning: .*`src\/notes\.rs, line 12`: "no such note"/);
  expect((await checkEvents([...notesSession(), ...panic])).rules).not.toContain('panic-during-call');
});

test.each([
  ['café', 'Found cafÃ©.', /"é".*ISO-8859-1/],
  ['中文', 'Found 涓\ue15f枃.', /"中文".*GBK/],
  ['café', 'café in Latin-1 is cafÃ©', /^$/],
  ['café', '茅台', /^$/],
  ['中文', 'Nothing found.', /^$/],
])('%s answered with %s', async (query, text, expected) => {
  expect((await checkEvents(notesSession(text, { query }))).said('not-utf8')).toMatch(expected);
});
