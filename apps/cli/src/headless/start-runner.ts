import { Runner } from '@mcp-inspect/calls/node/runner';
import { declaredLists, fetchList } from '@mcp-inspect/client/listing';
import type { Session } from '@mcp-inspect/client/session';

/** Lists the tools first: their definitions hold the schemas, and say if a call needs headers or a task. */
export async function startRunner(session: Session): Promise<Runner> {
  const listTools = () => declaredLists(session).includes('tools') && fetchList(session, 'tools');
  await listTools();
  return new Runner(session, async () => (await session.connect()) ?? listTools());
}
