import { setTimeout as sleep } from 'node:timers/promises';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { allTasks, openTasks, SUMMARY_URI } from '../board.ts';
import { boardCsv, boardMarkdown, READS, says, taskLink, text } from '../content.ts';
import { chime, priorityChart } from '../media.ts';

const MELODIES = { success: [523, 659, 784], reminder: [880, 880], overdue: [440, 349, 262] };

export function registerReportTools(server: McpServer) {
  server.registerTool(
    'search_board',
    {
      title: 'Search the board',
      description: 'Finds words in titles, notes and tags, and returns a resource link for each match.',
      inputSchema: z.object({ query: z.string().describe('Words to look for, such as "docs" or "指南".') }),
      annotations: READS,
    },
    ({ query }) => {
      const matches = allTasks().filter((task) =>
        [task.title, task.notes, ...task.tags].join(' ').toLowerCase().includes(query.toLowerCase()),
      );
      return { content: [text(`Matches for "${query}": ${matches.length}`), ...matches.map(taskLink)] };
    },
  );

  server.registerTool(
    'status_report',
    {
      title: 'Status report',
      description: 'Writes a Markdown overview, with a bar chart (PNG) of the open work by priority.',
      annotations: READS,
    },
    () => ({
      content: [
        text(boardMarkdown()),
        { type: 'image', mimeType: 'image/png', data: priorityChart() },
        text(`The ${openTasks().length} open tasks by priority, left to right: low, normal, high, urgent.`),
      ],
    }),
  );

  server.registerTool(
    'export_board',
    {
      title: 'Export the board',
      description: 'Returns everything as one embedded file: Markdown as text, or CSV as a blob to download.',
      inputSchema: z.object({ format: z.enum(['markdown', 'csv']).default('markdown').describe('The kind of file.') }),
      annotations: READS,
    },
    ({ format }) => {
      const resource =
        format === 'csv'
          ? { uri: 'board://export.csv', mimeType: 'text/csv', blob: Buffer.from(boardCsv()).toString('base64') }
          : { uri: SUMMARY_URI, mimeType: 'text/markdown', text: boardMarkdown() };
      return { content: [{ type: 'resource', resource }] };
    },
  );

  server.registerTool(
    'play_chime',
    {
      title: 'Play a chime',
      description: 'Synthesises one of the notification sounds as WAV audio.',
      inputSchema: z.object({
        sound: z.enum(['success', 'reminder', 'overdue']).default('success').describe('Which sound to play.'),
      }),
      annotations: READS,
    },
    ({ sound }) => ({ content: [{ type: 'audio', mimeType: 'audio/wav', data: chime(MELODIES[sound]) }] }),
  );

  server.registerTool(
    'focus_timer',
    {
      title: 'Run a focus timer',
      description: 'Counts down, reporting progress and log messages as it goes. It can be cancelled at any point.',
      inputSchema: z.object({
        seconds: z.number().min(0).max(600).default(5).describe('How long to run.'),
        steps: z.int().min(1).max(1000).default(10).describe('How many times to report progress.'),
      }),
      annotations: READS,
    },
    async ({ seconds, steps }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      await mcpReq.log('info', `Focusing for ${seconds} s`, 'timer');
      for (let progress = 1; progress <= steps; progress++) {
        await sleep((seconds * 1000) / steps, undefined, { signal: mcpReq.signal });
        await mcpReq.log('debug', { step: progress, of: steps }, 'timer');
        if (progressToken === undefined) continue;
        const message = `${(seconds * (1 - progress / steps)).toFixed(1)} s left`;
        await mcpReq.notify({
          method: 'notifications/progress',
          params: { progressToken, progress, total: steps, message },
        });
      }
      await mcpReq.log('notice', 'Time for a break. 休息一下。', 'timer');
      return says(`Focused for ${seconds} s.`);
    },
  );
}
