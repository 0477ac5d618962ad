// The client under test: the session, OAuth and answers of the headless commands, with one script for every scenario.
// It stands in for the user only, who follows the sign-in link, accepts each form and calls each tool.
import { get } from 'node:http';
import { withSession } from '../apps/cli/src/headless/headless.ts';
import { terminalSignIn } from '../apps/cli/src/headless/terminal-sign-in.ts';
import { declaredLists, fetchList } from '../packages/client/src/listing.ts';
import type { Session } from '../packages/client/src/session.ts';
import { objectText } from '../packages/json/src/compose.ts';
import { sliceAt } from '../packages/json/src/slices.ts';
import { RUN_METHODS } from '../packages/protocol/src/spec.ts';
import { exampleFor } from '../packages/schema/src/example.ts';

interface Context {
  client_id?: string;
  client_secret?: string;
  toolCalls?: object[];
}

const context: Context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

function browse(link: URL): void {
  get(link, (response) => {
    if (response.headers.location) browse(new URL(response.headers.location, link));
    response.resume();
  });
}

async function tryEverything(session: Session): Promise<void> {
  for (const kind of declaredLists(session)) await fetchList(session, kind);
  const { catalog } = session.conversation;
  const calls =
    context.toolCalls?.map((call) => JSON.stringify(call)) ??
    catalog.entries('tools').map(({ id, text }) => {
      return objectText({ name: JSON.stringify(id), arguments: exampleFor(sliceAt(text, ['inputSchema']) ?? '{}') });
    });
  for (const params of calls) await session.call(RUN_METHODS.tools, params).done;
  for (const { id } of catalog.entries('resources'))
    await session.call(RUN_METHODS.resources, JSON.stringify({ uri: id })).done;
  for (const { id } of catalog.entries('prompts'))
    await session.call(RUN_METHODS.prompts, JSON.stringify({ name: id })).done;
}

const options = {
  protocol: process.env.MCP_CONFORMANCE_PROTOCOL_VERSION,
  clientId: context.client_id,
  clientSecret: context.client_secret,
  // The suite expects this name, and nothing fetches it.
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  answer: Array<string>(20).fill('accept'),
};

void withSession(process.argv.slice(2), options, async ({ client: session }) => {
  // On demand, as the commands load it: the bundler warns of a module that is loaded both ways.
  const { listenForCallback } = await import('../packages/inspector/src/auth/own-callback.ts');
  session.signIn = {
    ...terminalSignIn,
    ask: () => listenForCallback(0, browse, { language: 'en', translate: (text) => text.english }),
  };
  const failure = await session.connect();
  if (failure) console.error(failure.message);
  else await tryEverything(session);
  return failure ? 1 : 0;
});
