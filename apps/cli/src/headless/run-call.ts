import { setTimeout as sleep } from 'node:timers/promises';
import type { CallOutcome } from '@mcp-inspect/client';
import { perform, type ServerSession, sendRequest } from '@mcp-inspect/inspector';
import { OUTPUT_GRACE_MS, recentOutput } from '@mcp-inspect/trace';
import { EXIT } from '../exit.ts';
import { printOutcome } from '../output/outcome.ts';
import { type HeadlessOptions, runHeadless } from './headless.ts';

type Send = (session: ServerSession) => Promise<CallOutcome>;

/** Makes one call and prints its result or error. After an error, it names the line that threw. */
export async function printCall(session: ServerSession, options: HeadlessOptions, method: string, send: Send) {
  const { conversation } = session.client;
  const store = recentOutput(conversation);
  const outcome = await send(session);
  const exitCode = printOutcome(method, outcome, options);
  // A crash has its own diagnosis.
  if (exitCode !== EXIT.ok && !outcome.failure) {
    const [{ printThrown }] = await Promise.all([import('../output/thrown.ts'), sleep(OUTPUT_GRACE_MS)]);
    printThrown({ conversation, store }, outcome.seq, options.quiet);
  }
  return { outcome, exitCode };
}

export const runCall = (words: string[], options: HeadlessOptions, method: string, send: Send): Promise<void> =>
  runHeadless(words, options, async (session) => (await printCall(session, options, method, send)).exitCode);

export const runRequest = (words: string[], options: HeadlessOptions, method: string, params?: string): Promise<void> =>
  runCall(words, options, method, (session) => perform(sendRequest, session, { method, params }));
