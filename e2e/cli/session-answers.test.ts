import { expect, test } from 'vitest';
import { inRepo } from '../support/index.ts';
import { startSession } from '../support/named-session.ts';
import { allow, startOAuth } from '../support/oauth.ts';
import { owned } from '../support/vitest.ts';

const everyday = (revision: string) => ['--', process.execPath, inRepo('e2e/servers/everyday-server.mjs'), revision];
const waitingIn = ({ code, stdout }: { code: number | null; stdout: string }) => {
  expect(code).toBe(7);
  return JSON.parse(stdout).waiting;
};

test.each(['2025-11-25', '2026-07-28'])('a question returns with exit 7, and answer goes on, under %s', async (era) => {
  const { run, cli, status } = await startSession(everyday(era));
  const first = await run(['call', 'twice']);
  expect(first).toMatchObject({ code: 7, stdout: '', stderr: expect.stringContaining('Make a backup?') });
  expect(first.stderr).toMatch(/^ {2}mcp-inspect answer '\{"why":"\w+"\}' --session dev --question 1$/m);
  expect((await status()).state).toBe('waiting');
  expect(await run(['answer', 'maybe'])).toMatchObject({ code: 1, stderr: expect.stringContaining('still waits') });
  expect(await run(['answer', '{"why":"yes"}'])).toMatchObject({
    code: 7,
    stderr: expect.stringContaining('Delete the'),
  });

  // Other calls go on meanwhile, and may time out or wait too.
  expect(await run(['call', 'pay', 'note=1'])).toMatchObject({ code: 0, stdout: 'paid 1\n' });
  expect(await run(['call', 'hang', '--timeout', '100'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('100 ms'),
  });
  const other = waitingIn(await run(['call', 'ask', '--json']));
  expect(other).toMatchObject({ kind: 'question', method: 'elicitation/create', params: { message: 'Why?' } });
  expect(await run(['answer', 'decline'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--question 3  Why?'),
  });
  expect(JSON.parse((await cli(other.args)).stdout).content[0].text).toBe('answers: accept');

  expect(await run(['answer', 'decline'])).toMatchObject({ code: 0, stdout: 'answers: accept, decline\n' });
  expect(await run(['answer', 'decline'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No question waits'),
  });
  expect(await run(['call', 'ask', '--answer', 'decline'])).toMatchObject({ code: 0, stdout: 'answers: decline\n' });

  const sampling = waitingIn(await run(['call', 'describe', '--json']));
  expect(sampling.method).toBe('sampling/createMessage');
  await cli(['session', 'restart', 'dev']);
  expect(await cli(sampling.args)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('This answer was not sent'),
  });
});

test('a sign-in returns with exit 7 and its link, at the start and for a further scope', async () => {
  const { url } = await owned(startOAuth());
  const { started, run, cli } = await startSession(['--', url]);
  expect(started).toMatchObject({ code: 7, stdout: expect.stringMatching(/^http:\S+#token=/) });
  const link = /http:\S+\/oauth\/start\S+/.exec(started.stderr)?.[0] ?? '';
  expect(await run(['answer', 'accept'])).toMatchObject({ code: 7, stderr: expect.stringContaining(link) });
  expect((await allow(link)).status).toBe(200);
  expect(await run(['answer', 'accept'])).toMatchObject({ code: 0, stdout: started.stdout });

  waitingIn(await run(['call', 'write', '--json']));
  expect((await run(['answer', 'cancel'])).code).toBe(3);
  const stepUp = waitingIn(await run(['call', 'write', '--json']));
  expect(stepUp).toMatchObject({ kind: 'sign-in', scope: expect.stringContaining('write') });
  await allow(stepUp.url);
  expect(await cli(stepUp.args)).toMatchObject({ code: 0, stdout: expect.stringContaining('"content"') });
});
