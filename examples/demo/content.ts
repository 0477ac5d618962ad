import type { ResourceLink } from '@modelcontextprotocol/server';
import { allTasks, openTasks, type Task, taskUri } from './board.ts';

export const READS = { readOnlyHint: true, openWorldHint: false };
export const WRITES = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

export const text = (value: string) => ({ type: 'text' as const, text: value });
export const says = (value: string) => ({ content: [text(value)] });

/** The text copy is for clients from before `structuredContent`. */
export const structured = <T extends object>(value: T) => ({
  content: [text(JSON.stringify(value))],
  structuredContent: value,
});

export const startingWith = (options: string[], typed = '') =>
  options.filter((option) => option.toLowerCase().startsWith(typed.toLowerCase()));

export const taskContents = (task: Task) => ({
  uri: taskUri(task.id),
  mimeType: 'application/json',
  text: JSON.stringify(task, null, 2),
});

export const taskListing = (task: Task) => ({
  uri: taskUri(task.id),
  name: `task-${task.id}`,
  title: task.title,
  mimeType: 'application/json',
});

export const taskLink = (task: Task): ResourceLink => ({ type: 'resource_link', ...taskListing(task) });

export function markdownTable(tasks: Task[]): string {
  const cell = (value: string) => value.replace(/[\\|]/g, '\\$&').replace(/\s+/g, ' ');
  const rows = tasks.map(
    (task) => `| ${task.id} | ${cell(task.title)} | ${task.priority} | ${task.done ? 'done' : 'open'} |`,
  );
  return ['| Id | Task | Priority | Status |', '|--:|---|---|---|', ...rows].join('\n');
}

export const boardMarkdown = () =>
  `# Task board\n\n**${openTasks().length}** of ${allTasks().length} tasks are open.\n\n${markdownTable(allTasks())}\n`;

export function boardCsv(): string {
  const rows = allTasks().map(
    (task) => `${task.id},"${task.title.replaceAll('"', '""')}",${task.priority},${task.done}`,
  );
  return ['id,title,priority,done', ...rows, ''].join('\r\n');
}
