import { type McpServer, ResourceNotFoundError, ResourceTemplate } from '@modelcontextprotocol/server';
import { allTags, allTasks, changes, findTask, SUMMARY_URI } from './board.ts';
import { boardMarkdown, markdownTable, startingWith, taskContents, taskListing } from './content.ts';
import { priorityChart } from './media.ts';

const CLOCK_URI = 'board://clock';
const CLOCK_TICK_MS = 2000;

const GUIDE = `# 任务看板使用指南

1. 用 \`list_tasks\` 查看所有任务。
2. 用 \`create_task\` 新建任务，用 \`complete_task\` 完成任务。
3. 订阅 \`${SUMMARY_URI}\`，看板一有变化就会收到通知。

> 数据只保存在内存中，重启后恢复原样。
`;

const FIXED_RESOURCES = [
  {
    name: 'summary',
    uri: SUMMARY_URI,
    title: 'Board summary',
    description: 'Every task in one table. Subscribe to it, then create or complete a task.',
    mimeType: 'text/markdown',
    read: () => ({ text: boardMarkdown() }),
  },
  {
    name: 'clock',
    uri: CLOCK_URI,
    title: 'Board clock',
    description: 'The time on the server. Subscribers get an update every two seconds.',
    mimeType: 'text/plain',
    read: () => ({ text: new Date().toISOString() }),
  },
  {
    name: 'chart',
    uri: 'board://chart.png',
    title: 'Priority chart',
    description: 'A bar chart of the open tasks by priority, as a blob.',
    mimeType: 'image/png',
    read: () => ({ blob: priorityChart() }),
  },
  {
    name: 'guide',
    uri: 'board://guide/zh',
    title: '使用指南',
    description: '任务看板的中文简介。A short guide in Chinese.',
    mimeType: 'text/markdown',
    read: () => ({ text: GUIDE }),
  },
];

export function startClock() {
  setInterval(() => changes.publish({ kind: 'resource_updated', uri: CLOCK_URI }), CLOCK_TICK_MS).unref();
}

export const completeTaskId = (typed?: string) =>
  startingWith(
    allTasks().map((task) => String(task.id)),
    typed,
  );

export function registerResources(server: McpServer) {
  for (const { name, uri, read, ...details } of FIXED_RESOURCES) {
    server.registerResource(name, uri, details, () => ({ contents: [{ uri, mimeType: details.mimeType, ...read() }] }));
  }

  server.registerResource(
    'task',
    new ResourceTemplate('board://tasks/{id}', {
      list: () => ({ resources: allTasks().map(taskListing) }),
      complete: { id: completeTaskId },
    }),
    { title: 'Task by id', description: 'One task, as JSON.', mimeType: 'application/json' },
    (uri, { id }) => {
      const task = findTask(Number(id));
      if (!task) throw new ResourceNotFoundError(uri.href);
      return { contents: [taskContents(task)] };
    },
  );

  server.registerResource(
    'tagged',
    new ResourceTemplate('board://tags/{tag}', {
      list: undefined,
      complete: { tag: (typed) => startingWith(allTags(), typed) },
    }),
    { title: 'Tasks by tag', description: 'A table of the tasks that carry a tag.', mimeType: 'text/markdown' },
    (uri, { tag }) => {
      const tasks = allTasks().filter((task) => task.tags.includes(decodeURIComponent(String(tag))));
      if (tasks.length === 0) throw new ResourceNotFoundError(uri.href);
      return { contents: [{ uri: uri.href, mimeType: 'text/markdown', text: markdownTable(tasks) }] };
    },
  );
}
