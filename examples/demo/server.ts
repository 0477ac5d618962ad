import { type McpRequestContext, McpServer, type RegisteredTool } from '@modelcontextprotocol/server';
import { changes, hasTrash } from './board.ts';
import { registerPrompts } from './prompts.ts';
import { registerResources } from './resources.ts';
import { registerBoardApp } from './tools/board-app.ts';
import { registerQuestionTools } from './tools/questions.ts';
import { registerReminderTools } from './tools/reminders.ts';
import { registerReportTools } from './tools/reports.ts';
import { registerTaskTools, registerUndo } from './tools/tasks.ts';

const INSTRUCTIONS =
  'A small task board, kept in memory. Call list_tasks first to learn the ids, then create, complete or assign ' +
  'tasks. status_report gives an overview. Subscribe to board://summary to hear of every change.';

function build(): { server: McpServer; undo: RegisteredTool } {
  const server = new McpServer(
    { name: 'task-board', title: 'Task board demo', version: '1.0.0' },
    { instructions: INSTRUCTIONS, capabilities: { logging: {}, resources: { subscribe: true } } },
  );
  registerTaskTools(server);
  const undo = registerUndo(server);
  registerReminderTools(server);
  registerReportTools(server);
  registerQuestionTools(server);
  registerResources(server);
  registerBoardApp(server);
  registerPrompts(server);
  return { server, undo };
}

/** Serves one 2026-07-28 HTTP request. There, the SDK's handler relays changes to listeners. */
export const serverForRequest = () => build().server;

/** Serves a stdio connection or an HTTP session, and tells its client when the board changes. */
export function serverForConnection({ era }: McpRequestContext): McpServer {
  const { server, undo } = build();
  const subscribed = new Set<string>();
  if (era === 'legacy') {
    server.server.setRequestHandler('resources/subscribe', ({ params }) => {
      subscribed.add(params.uri);
      return {};
    });
    server.server.setRequestHandler('resources/unsubscribe', ({ params }) => {
      subscribed.delete(params.uri);
      return {};
    });
  }
  server.server.onclose = changes.subscribe((event) => {
    if (!server.isConnected()) return;
    if (event.kind === 'tools_list_changed') undo.update({ enabled: hasTrash() });
    if (event.kind === 'resources_list_changed') server.sendResourceListChanged();
    // In 2026-07-28 the SDK itself passes on only what a `subscriptions/listen` asked for.
    if (event.kind === 'resource_updated' && (era === 'modern' || subscribed.has(event.uri))) {
      server.server.sendResourceUpdated({ uri: event.uri }).catch(console.error);
    }
  });
  return server;
}
