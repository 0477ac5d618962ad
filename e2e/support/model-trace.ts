import type { ModelFormat } from '@mcp-inspect/model';
import { errorReply, startScriptedModel } from './model.ts';
import { openModel, tool, user } from './model-client.ts';
import { traceText, writeTrace } from './traces.ts';

export const TYPED_PASSWORD = 'tulip-4417-zebra-90';

/** A trace of two exchanges: one is sent again and then streams a call with a password, and one is refused. */
export async function writeModelTrace(api: ModelFormat): Promise<string> {
  const server = await startScriptedModel([
    errorReply(429, { error: { message: 'Slow down' } }, { 'Retry-After': '0' }),
    {
      reasoning: 'The user wants to sign in.',
      text: `I will use ${TYPED_PASSWORD} now.`,
      calls: [{ name: 'sign_in', arguments: `{"id":1234567890123456789,"password":"${TYPED_PASSWORD}"}` }],
      delayMs: 5,
    },
    errorReply(400, { error: { message: "Invalid schema for function 'sign_in': array schema missing items." } }),
  ]);
  const { complete, events } = openModel({ choice: server.choice(api), key: 'zq-7f3a9c1e5b2d8f4a6c0e' });
  const request = { tools: [tool('sign_in')], messages: [user(`Sign in with ${TYPED_PASSWORD}`)] };
  await complete(request);
  await complete(request);
  await server.stop();
  return writeTrace(traceText(events));
}
