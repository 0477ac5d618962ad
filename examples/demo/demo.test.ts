import { inflateSync } from 'node:zlib';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type HttpServer, startHttpDemo } from '../../e2e/support/http-servers.ts';
import { demoFromSource } from '../../e2e/support/targets.ts';

const MODERN = { pin: '2026-07-28' };
const [command, ...args] = demoFromSource;
const soon = (check) => vi.waitFor(check, { timeout: 20_000 });

function newClient(mode) {
  const capabilities = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };
  return new Client({ name: 'test', version: '1' }, { capabilities, versionNegotiation: { mode } });
}

describe.each([
  ['stdio', 'initialize'],
  ['stdio', '2026-07-28'],
  ['HTTP', 'initialize'],
  ['HTTP', '2026-07-28'],
])('over %s with %s', (transport, era) => {
  const isModern = era !== 'initialize';
  const client = newClient(isModern ? MODERN : 'legacy');
  const heard = [];
  let http: HttpServer | undefined;

  const call = (name, values = {}, options = {}) => client.callTool({ name, arguments: values }, options);
  const textOf = async (name, values = {}) => (await call(name, values)).content[0].text;
  const toolNames = async () => (await client.listTools()).tools.map((tool) => tool.name);

  beforeAll(async () => {
    for (const topic of ['message', 'resources/updated', 'resources/list_changed', 'tools/list_changed']) {
      client.setNotificationHandler(`notifications/${topic}`, ({ params }) => void heard.push({ topic, ...params }));
    }
    if (transport === 'HTTP') http = await startHttpDemo(demoFromSource);
    await client.connect(
      http ? new StreamableHTTPClientTransport(new URL(http.url)) : new StdioClientTransport({ command, args }),
    );
  });
  afterAll(async () => {
    await client.close();
    await http?.stop();
  });

  test('describes every tool and parameter', async () => {
    expect(client.getInstructions()).toContain('list_tasks');
    const { tools } = await client.listTools();
    expect(tools).toHaveLength(16);
    for (const tool of tools) {
      expect(tool.annotations, tool.name).toHaveProperty('readOnlyHint');
      for (const part of [tool, ...Object.values(tool.inputSchema.properties ?? {})]) {
        expect(part.description, tool.name).toMatch(/\w/);
      }
    }
  });

  test('creates, finds and completes a task', async () => {
    const { id } = (await call('create_task', { title: '写文档', tags: ['新'] })).structuredContent;
    const [, link] = (await call('search_board', { query: '写文' })).content;
    expect((await client.readResource({ uri: link.uri })).contents[0].text).toContain('写文档');
    await call('complete_task', { id });
    const done = await call('list_tasks', { status: 'done', tag: '新' });
    expect(done.structuredContent).toMatchObject({ total: 1, tasks: [{ id, done: true, priority: 'normal' }] });
    expect(await call('complete_task', { id: 999 })).toMatchObject({ isError: true });
  });

  test('takes nested arguments', async () => {
    const values = { id: 2, schedule: { kind: 'weekly', days: ['mon'] }, recipients: [{ name: 'ops' }] };
    expect(await textOf('preview_reminder', values)).toMatch(/every mon at 09:00.*ops by chat/s);
  });

  test('returns an image, audio and embedded files', async () => {
    const png = Buffer.from((await call('status_report')).content[1].data, 'base64');
    expect(inflateSync(png.subarray(png.indexOf('IDAT') + 4))).toHaveLength(401 * 200);
    const wav = Buffer.from((await call('play_chime')).content[0].data, 'base64');
    expect(wav.readUInt32LE(4)).toBe(wav.length - 8);
    const { blob } = (await call('export_board', { format: 'csv' })).content[0].resource;
    expect(Buffer.from(blob, 'base64').toString()).toContain('3,"翻译快速入门指南",high,false');
  });

  test('reports progress and logs, and can be cancelled', async () => {
    const _meta = isModern ? { 'io.modelcontextprotocol/logLevel': 'info' } : {};
    const cancel = new AbortController();
    const running = client.callTool(
      { name: 'focus_timer', arguments: { seconds: 100, steps: 1000 }, _meta },
      { signal: cancel.signal, onprogress: ({ progress }) => progress === 2 && cancel.abort('enough') },
    );
    await expect(running).rejects.toThrow(/enough/);
    expect(heard).toContainEqual(expect.objectContaining({ topic: 'message', data: 'Focusing for 100 s' }));
  });

  test('announces changed lists and subscribed resources', async () => {
    const uri = 'board://summary';
    if (isModern) {
      await client.listen({ toolsListChanged: true, resourcesListChanged: true, resourceSubscriptions: [uri] });
    } else await client.subscribeResource({ uri });
    heard.length = 0;
    await call('delete_task', { id: 5 });
    const topics = ['resources/updated', 'resources/list_changed', 'tools/list_changed'];
    await soon(() => expect(heard.map(({ topic }) => topic)).toEqual(expect.arrayContaining(topics)));
    expect(heard.flatMap((notice) => notice.uri ?? [])).toEqual([uri]);
    expect(await toolNames()).toContain('undo_delete');
    await call('undo_delete');
    await soon(async () => expect(await toolNames()).not.toContain('undo_delete'));
  });

  test('serves every resource, template and prompt, with completions', async () => {
    const uris = (await client.listResources()).resources.map(({ uri }) => uri);
    for (const uri of [...uris, 'board://tags/%E4%B8%AD%E6%96%87']) {
      expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }]);
    }
    await expect(client.readResource({ uri: 'board://tasks/999' })).rejects.toThrow(/not found/i);
    const complete = async (ref, name, value) =>
      (await client.complete({ ref, argument: { name, value } })).completion.values;
    expect(await complete({ type: 'ref/resource', uri: 'board://tags/{tag}' }, 'tag', 'd')).toEqual(['docs']);
    expect(await complete({ type: 'ref/prompt', name: 'standup' }, 'team', '文')).toEqual(['文档组']);
    expect(await complete({ type: 'ref/prompt', name: 'standup' }, 'language', 'en')).toEqual(['English']);
    const { prompts } = await client.listPrompts();
    expect(prompts).toHaveLength(3);
    for (const { name, arguments: declared = [] } of prompts) {
      for (const argument of declared) expect(argument.description, argument.name).toMatch(/\w/);
      const { messages } = await client.getPrompt({ name, arguments: { id: '2', team: 'backend' } });
      expect(JSON.stringify(messages)).toContain('Fix the login timeout');
    }
  });

  test('asks for a form, a visit, a sample and roots', async () => {
    client.setRequestHandler('elicitation/create', async ({ params }) => {
      if (params.mode !== 'url') return { action: 'accept', content: { team: 'design' } };
      await (await fetch(params.url)).text();
      return { action: 'accept' };
    });
    client.setRequestHandler('sampling/createMessage', () => ({
      role: 'assistant',
      model: 'by-hand',
      content: { type: 'text', text: '1. Begin' },
    }));
    client.setRequestHandler('roots/list', () => ({ roots: [{ uri: 'file:///project' }] }));
    expect(await textOf('assign_task', { id: 4 })).toContain('to design');
    expect(await textOf('connect_calendar')).toBe('The calendar is connected.');
    expect(await textOf('suggest_steps', { id: 4 })).toContain('1. Begin');
    expect(await textOf('show_workspace')).toContain('file:///project');
    client.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
    expect(await textOf('assign_task', { id: 4 })).toContain('decline');
  });
});

test('a 1.x SDK client accepts its tools and structured results', async () => {
  const client = new ClientV1({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StdioV1({ command, args }));
  await client.listTools();
  expect((await client.callTool({ name: 'list_tasks', arguments: {} })).structuredContent.total).toBe(8);
});

test('--modern-only refuses initialize on both transports', async () => {
  const http = await startHttpDemo([...demoFromSource, '--modern-only']);
  onTestFinished(() => http.stop());
  const overHttp = () => new StreamableHTTPClientTransport(new URL(http.url));
  for (const transport of [overHttp(), new StdioClientTransport({ command, args: [...args, '--modern-only'] })]) {
    await expect(newClient('legacy').connect(transport)).rejects.toThrow(/unsupported protocol version/i);
  }
  const client = newClient(MODERN);
  onTestFinished(() => client.close());
  await client.connect(overHttp());
  expect((await client.listPrompts()).prompts).toHaveLength(3);
});
