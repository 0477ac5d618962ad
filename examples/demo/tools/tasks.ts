import type { McpServer, RegisteredTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import * as board from '../board.ts';
import { READS, says, structured, WRITES } from '../content.ts';

const newTask = z.object({
  title: z.string().min(1).max(120).describe('What needs doing, in a few words.'),
  priority: board.priority.default('normal').describe('How soon it matters.'),
  due: board.dueDate.optional(),
  tags: z.array(z.string().min(1)).max(8).default([]).describe('Labels for filtering, such as "bug" or "中文".'),
  notes: z.string().max(1500).optional().describe('Details, in Markdown.'),
});

const taskFilter = z.object({
  status: z.enum(['open', 'done', 'all']).default('all').describe('Which tasks to include.'),
  tag: z.string().optional().describe('Only tasks with this tag.'),
  limit: z.int().min(1).max(100).default(20).describe('The most tasks to return.'),
});

export function registerTaskTools(server: McpServer) {
  server.registerTool(
    'list_tasks',
    {
      title: 'List tasks',
      description: 'Lists the tasks on the board, oldest first. Start here to learn their ids.',
      inputSchema: taskFilter,
      outputSchema: z.object({
        tasks: z.array(board.taskSchema).describe('The matching tasks, up to the limit.'),
        total: z.number().describe('How many matched before the limit.'),
      }),
      annotations: READS,
    },
    ({ status, tag, limit }) => {
      const tasks = board
        .allTasks()
        .filter((task) => status === 'all' || task.done === (status === 'done'))
        .filter((task) => tag === undefined || task.tags.includes(tag));
      return structured({ tasks: tasks.slice(0, limit), total: tasks.length });
    },
  );

  server.registerTool(
    'create_task',
    {
      title: 'Create a task',
      description: 'Adds an open task to the board and returns it with its new id.',
      inputSchema: newTask,
      outputSchema: board.taskSchema,
      annotations: WRITES,
    },
    async (fields, { mcpReq }) => {
      const task = board.addTask(fields);
      await mcpReq.log('info', `Created task ${task.id}`, 'board');
      return structured(task);
    },
  );

  server.registerTool(
    'complete_task',
    {
      title: 'Complete a task',
      description: 'Marks one task as done. An id that is not on the board, such as 999, gives a tool error.',
      inputSchema: z.object({ id: board.taskId }),
      outputSchema: board.taskSchema,
      annotations: { ...WRITES, idempotentHint: true },
    },
    ({ id }) => structured(board.updateTask(id, { done: true })),
  );

  server.registerTool(
    'delete_task',
    {
      title: 'Delete a task',
      description: 'Moves a task to the trash. While the trash holds anything, the server also offers undo_delete.',
      inputSchema: z.object({ id: board.taskId }),
      annotations: { ...WRITES, destructiveHint: true },
    },
    ({ id }) => says(`Deleted "${board.deleteTask(id).title}". Call undo_delete to bring it back.`),
  );
}

export function registerUndo(server: McpServer): RegisteredTool {
  const undo = server.registerTool(
    'undo_delete',
    {
      title: 'Undo the last delete',
      description: 'Brings back whatever went into the trash most recently.',
      outputSchema: board.taskSchema,
      annotations: WRITES,
    },
    () => structured(board.restoreTask()),
  );
  undo.enabled = board.hasTrash();
  return undo;
}
