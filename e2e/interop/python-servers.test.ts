import { expect, test } from 'vitest';
import { runCli } from '../support/index.ts';
import { pythonServer } from '../support/interop.ts';

test('calls a tool of the Python SDK with Chinese arguments', async () => {
  const { code, stdout, stderr } = await runCli([
    ...['call', 'create_task', 'title=写文档', 'assignee:={"name":"小组"}', '--json'],
    ...['--', ...pythonServer('tasks_server.py')],
  ]);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).structuredContent).toMatchObject({ id: 1, title: '写文档', assignee: { name: '小组' } });
});

test('lists the same tools from fastmcp and from the Python SDK', async () => {
  const toolNames = async (...flags) => {
    const target = [...pythonServer('pydantic_server.py'), ...flags];
    const { code, stdout, stderr } = await runCli(['list', 'tools', '--json', '--', ...target]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout).tools.map((tool) => tool.name);
  };
  const names = await toolNames();
  expect(names.length).toBeGreaterThan(1);
  expect(await toolNames('--sdk')).toEqual(names);
});
