import { completable, type McpServer, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { findTask, openTasks, TEAMS } from './board.ts';
import { markdownTable, startingWith, taskContents, text } from './content.ts';
import { completeTaskId } from './resources.ts';

export function registerPrompts(server: McpServer) {
  server.registerPrompt(
    'plan_day',
    { title: 'Plan the day', description: 'Asks for an order in which to tackle the open tasks.' },
    () => ({
      messages: [{ role: 'user', content: text(`Plan my day around these tasks.\n\n${markdownTable(openTasks())}`) }],
    }),
  );

  server.registerPrompt(
    'standup',
    {
      title: 'Write a stand-up note',
      description: "Drafts a team's daily update from its open tasks.",
      argsSchema: z.object({
        team: completable(z.string().describe('The team to report on.'), (typed) => startingWith(TEAMS, typed)),
        language: completable(z.string().describe('The language to write in. English unless given.'), (typed) =>
          startingWith(['English', 'Español', '中文', '日本語'], typed),
        ).optional(),
      }),
    },
    ({ team, language = 'English' }) => {
      const table = markdownTable(openTasks().filter((task) => task.team === team));
      return {
        messages: [{ role: 'user', content: text(`Write a stand-up note for ${team}, in ${language}.\n\n${table}`) }],
      };
    },
  );

  server.registerPrompt(
    'review_task',
    {
      title: 'Review a task',
      description: 'Opens a conversation about one task, with the task attached as a resource.',
      argsSchema: z.object({ id: completable(z.string().describe('The id of the task.'), completeTaskId) }),
    },
    ({ id }) => {
      const task = findTask(Number(id));
      if (!task) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no task ${id}.`);
      return {
        messages: [
          { role: 'user', content: { type: 'resource', resource: taskContents(task) } },
          { role: 'assistant', content: text(`I have read "${task.title}". What should I look for?`) },
          { role: 'user', content: text('Is it clear enough to start on? Name anything that is missing.') },
        ],
      };
    },
  );
}
