import { verbatim } from '@mcp-inspect/i18n';
import { Conversation } from '@mcp-inspect/trace';
import { describe, expect, test } from 'vitest';
import { diagnose } from './diagnose.ts';

const uncoded = (english: string) => ({ ...verbatim(english), isUncoded: true });

function diagnoseEvents(...events) {
  const conversation = new Conversation();
  for (const [index, event] of events.entries()) conversation.add({ seq: index + 1, t: index, ...event });
  return diagnose(conversation.connection);
}

const overHttp = (failure) =>
  diagnoseEvents(
    { type: 'connect', transport: 'http' },
    { type: 'http-request', method: 'POST', url: 'http://localhost:8000/mcp', headers: [] },
    { type: 'close', failure },
  );

describe('a trace without codes', () => {
  test('is diagnosed from the system code, whatever its message says', () => {
    expect(overHttp({ kind: 'network', code: 'ECONNREFUSED', message: 'Any words.' })).toMatchObject({
      rule: 'connection-refused',
      cause: { code: 'diagnosis.not-listening', params: { host: 'localhost:8000' } },
      details: [[{ code: 'diagnosis.detail.system-error' }, verbatim('Any words.')]],
    });
  });

  test('does not repeat its message when that is the cause', () => {
    const { cause, details } = overHttp({ kind: 'network', code: 'ECONNRESET', message: 'Any words.' });
    expect([cause, details]).toEqual([uncoded('Any words.'), []]);
  });

  test('has its advice as the fix', () => {
    const { cause, fix } = overHttp({ kind: 'auth', message: 'Refused. Sign in.', advice: 'Sign in.' });
    expect([cause, fix]).toEqual([uncoded('Refused.'), uncoded('Sign in.')]);
  });

  test('is diagnosed from the exit and the output of its process', () => {
    const { cause } = diagnoseEvents(
      { type: 'connect', transport: 'stdio' },
      { type: 'stderr', text: 'no database' },
      { type: 'process-exit', code: 3, signal: null },
      { type: 'close', failure: { kind: 'exited', message: 'Any words.' } },
    );
    expect(cause).toMatchObject({ code: 'diagnosis.exited', params: { code: '3', output: 'no database' } });
  });
});
