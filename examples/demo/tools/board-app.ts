import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { allTasks, taskId, taskSchema, updateTask } from '../board.ts';
import { BOARD_VIEW } from '../board-view.ts';
import { READS, structured, WRITES } from '../content.ts';

const uri = 'ui://task-board/board.html';
const mimeType = 'text/html;profile=mcp-app';
const outputSchema = z.object({ tasks: z.array(taskSchema).describe('Every task on the board.') });

/** An MCP App: a tool with a view, the view's HTML, and a tool that only the view may call. */
export function registerBoardApp(server: McpServer) {
  server.registerTool(
    'show_board',
    {
      title: 'Show the board',
      description: 'Shows the user an interactive board, on which they can tick tasks off themselves.',
      outputSchema,
      annotations: READS,
      _meta: { ui: { resourceUri: uri } },
    },
    () => structured({ tasks: allTasks() }),
  );

  server.registerTool(
    'move_task',
    {
      title: 'Move a task',
      description: "Moves a task between the board's columns. Only the view of show_board calls it.",
      inputSchema: z.object({ id: taskId, done: z.boolean().describe('Whether it goes to the column Done.') }),
      outputSchema,
      annotations: { ...WRITES, idempotentHint: true },
      _meta: { ui: { visibility: ['app'] } },
    },
    ({ id, done }) => {
      updateTask(id, { done });
      return structured({ tasks: allTasks() });
    },
  );

  server.registerResource(
    'board-view',
    uri,
    { title: 'Board view', description: 'The HTML that show_board shows.', mimeType },
    () => ({
      contents: [{ uri, mimeType, text: BOARD_VIEW, _meta: { ui: { prefersBorder: true } } }],
    }),
  );
}
