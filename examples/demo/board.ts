import { InMemoryServerEventBus } from '@modelcontextprotocol/server';
import { z } from 'zod';

export const TEAMS = ['design', 'backend', 'frontend', '文档组'];
export const priority = z.enum(['low', 'normal', 'high', 'urgent']);
export const taskId = z.int().min(1).max(1_000_000).describe('The id of a task, as list_tasks shows it.');

// `format` says it all; Zod would add a 200-character pattern that buries the rest of the schema.
export const NO_PATTERN = { pattern: undefined };
export const dueDate = z.iso.date().meta({ ...NO_PATTERN, description: 'The day it is due.' });

export const taskSchema = z.object({
  id: taskId,
  title: z.string().describe('What needs doing.'),
  done: z.boolean().describe('Whether the task is finished.'),
  priority: priority.describe('How soon it matters.'),
  tags: z.array(z.string()).describe('Labels for filtering.'),
  notes: z.string().optional().describe('Details, in Markdown.'),
  team: z.string().optional().describe('The team that owns it.'),
  due: dueDate.optional(),
});
export type Task = z.infer<typeof taskSchema>;

export const SUMMARY_URI = 'board://summary';
export const taskUri = (id: number) => `board://tasks/${id}`;

export const changes = new InMemoryServerEventBus();

const seed: Task[] = [
  { id: 1, title: 'Sketch the landing page', done: true, priority: 'normal', tags: ['web'], team: 'design' },
  {
    id: 2,
    title: 'Fix the login timeout',
    done: false,
    priority: 'urgent',
    tags: ['bug', 'auth'],
    team: 'backend',
    due: '2027-01-15',
    notes: 'Sessions end after **30 seconds**. `SESSION_TTL` is read as seconds, not minutes.',
  },
  { id: 3, title: '翻译快速入门指南', done: false, priority: 'high', tags: ['docs', '中文'], team: '文档组' },
  { id: 4, title: 'Add a dark theme', done: false, priority: 'normal', tags: ['web'], team: 'frontend' },
  { id: 5, title: 'Tidy the changelog', done: false, priority: 'low', tags: ['docs'] },
  { id: 6, title: 'Page the activity feed', done: false, priority: 'normal', tags: ['web'], team: 'backend' },
  { id: 7, title: 'Check colour contrast', done: false, priority: 'normal', tags: ['web'], team: 'design' },
  { id: 8, title: 'Rotate the signing keys', done: false, priority: 'high', tags: ['auth'], team: 'backend' },
];
const tasks = new Map(seed.map((task) => [task.id, task]));
const trash: Task[] = [];
let lastId = seed.length;

export const allTasks = () => [...tasks.values()].sort((a, b) => a.id - b.id);
export const openTasks = () => allTasks().filter((task) => !task.done);
export const allTags = () => [...new Set(allTasks().flatMap((task) => task.tags))];
export const hasTrash = () => trash.length > 0;
export const findTask = (id: number) => tasks.get(id);

/** The SDK turns an error thrown by a tool into a result with `isError`. */
export function requireTask(id: number): Task {
  const task = tasks.get(id);
  if (!task) throw new Error(`There is no task ${id}. Call list_tasks to see the ids.`);
  return task;
}

function announce(id: number, { listChanged }: { listChanged: boolean }) {
  changes.publish({ kind: 'resource_updated', uri: SUMMARY_URI });
  changes.publish({ kind: 'resource_updated', uri: taskUri(id) });
  if (listChanged) changes.publish({ kind: 'resources_list_changed' });
}

function put(task: Task): Task {
  const isNew = !tasks.has(task.id);
  tasks.set(task.id, task);
  announce(task.id, { listChanged: isNew });
  return task;
}

export const addTask = (fields: Omit<Task, 'id' | 'done'>) => put({ id: ++lastId, done: false, ...fields });
export const updateTask = (id: number, fields: Partial<Task>) => put({ ...requireTask(id), ...fields });

export function deleteTask(id: number): Task {
  const task = requireTask(id);
  tasks.delete(id);
  trash.push(task);
  announce(id, { listChanged: true });
  if (trash.length === 1) changes.publish({ kind: 'tools_list_changed' });
  return task;
}

export function restoreTask(): Task {
  const task = trash.pop();
  if (!task) throw new Error('The trash is empty.');
  if (!hasTrash()) changes.publish({ kind: 'tools_list_changed' });
  return put(task);
}
