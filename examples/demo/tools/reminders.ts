import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { NO_PATTERN, requireTask, taskId } from '../board.ts';
import { READS, says } from '../content.ts';

const time = z.string().regex(/^([01][0-9]|2[0-3]):[0-5][0-9]$/);

const schedule = z.discriminatedUnion('kind', [
  z
    .object({
      kind: z.literal('once'),
      at: z.iso.datetime({ offset: true }).meta({ ...NO_PATTERN, description: 'The moment to remind.' }),
    })
    .meta({ title: 'Once' }),
  z
    .object({
      kind: z.literal('weekly'),
      days: z
        .array(z.enum(['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun']))
        .min(1)
        .describe('The days of the week.'),
      time: time.default('09:00').describe('The time of day, as HH:MM.'),
    })
    .meta({ title: 'Every week' }),
  z
    .object({ kind: z.literal('before_due'), hours: z.number().min(0).describe('Hours ahead of the due date.') })
    .meta({ title: 'Before it is due' }),
]);

const reminder = z.object({
  id: taskId,
  schedule: schedule.describe('When to remind.'),
  recipients: z
    .array(
      z.object({
        name: z.string().describe('A person or a team.'),
        channel: z.enum(['email', 'chat', 'sms']).default('chat').describe('How to reach them.'),
      }),
    )
    .optional()
    .describe('Who is reminded. Leave it out for the team that owns the task.'),
  quiet_hours: z
    .object({ from: time.describe('The start, as HH:MM.'), to: time.describe('The end, as HH:MM.') })
    .nullable()
    .optional()
    .describe('A daily span with no reminders, or null for none.'),
});

function inWords(when: z.infer<typeof schedule>): string {
  if (when.kind === 'once') return `once, at ${when.at}`;
  if (when.kind === 'weekly') return `every ${when.days.join(', ')} at ${when.time}`;
  return `${when.hours} hours before it is due`;
}

export function registerReminderTools(server: McpServer) {
  server.registerTool(
    'preview_reminder',
    {
      title: 'Preview a reminder',
      description: 'Spells out who would be reminded of a task, and when. Nothing is sent.',
      inputSchema: reminder,
      annotations: READS,
    },
    ({ id, schedule, recipients, quiet_hours: quiet }) => {
      const task = requireTask(id);
      const who = recipients?.map(({ name, channel }) => `${name} by ${channel}`).join(', ');
      return says(
        [
          `## Reminder: ${task.title}\n`,
          `- **When:** ${inWords(schedule)}`,
          `- **Who:** ${who || task.team || 'everyone'}`,
          `- **Quiet hours:** ${quiet ? `${quiet.from} to ${quiet.to}` : 'none'}`,
        ].join('\n'),
      );
    },
  );
}
