import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';

async function exercise(args, target = targets.careless) {
  const { code, stdout } = await runCli(['exercise', '--json', ...args, '--', ...target]);
  const { cases, faults } = JSON.parse(stdout);
  const find = (tool, label) => cases.find((each) => each.tool === tool && each.label === label);
  return { code, stdout, cases, faults, find };
}

test('gives each verdict, and goes on after a crash', async () => {
  const tools = ['careful', 'trusting', 'vague', 'misreports', 'garbles', 'crashes', 'dies_after'];
  const { code, cases, find, stdout } = await exercise(tools);
  expect(code).toBe(6);
  expect([...new Set(cases.map(({ tool }) => tool))]).toEqual(tools);
  expect(find('careful', 'usual arguments')).toMatchObject({ verdict: 'answered', fault: false });
  expect(find('careful', 'count: above the maximum')).toMatchObject({ verdict: 'refused', arguments: { count: 10 } });
  expect(find('vague', 'count: a fraction')).toMatchObject({ verdict: 'refused-unclearly', fault: false });
  expect(find('trusting', 'no arguments')).toMatchObject({
    verdict: 'accepted-invalid',
    fault: true,
    detail: 'arguments.count: This field is required.',
  });
  expect(find('trusting', 'the arguments as one string')).toMatchObject({ arguments: '{"count":1}', fault: true });
  expect(find('trusting', 'count: the number as a string')).toMatchObject({
    verdict: 'accepted-invalid',
    fault: false,
  });
  expect(find('misreports', 'usual arguments')).toMatchObject({
    verdict: 'broke-output-schema',
    detail: 'structuredContent.count: Must be of type string.',
  });
  expect(find('garbles', 'count: the minimum')).toMatchObject({ verdict: 'invalid-reply', fault: true });
  expect(find('crashes', 'count: the minimum').detail).toMatch(/code 3.*fatal: division by zero/s);
  for (const tool of ['crashes', 'dies_after']) {
    const faulty = cases.filter((each) => each.tool === tool && each.fault);
    expect(faulty).toMatchObject([{ label: 'count: the minimum', verdict: 'crashed' }]);
    expect(find(tool, 'count: the maximum').verdict).toBe('answered');
  }
  expect(stdout).toContain('{"count":9007199254740993}');
});

test('the summary counts each row that is marked as a fault or a warning', async () => {
  const { stdout } = await runCli(['exercise', 'trusting', '--', ...targets.careless]);
  const [faults, warnings] = ['FAULT', 'warn '].map(
    (mark) => stdout.split(`\n${mark}  accepted invalid input`).length - 1,
  );
  expect(warnings).toBe(1);
  expect(stdout).toContain(`${faults + warnings} accepted invalid input\n${faults} faults and 1 warning in `);
});

test('restarts a server that a case has blocked', async () => {
  const { code, faults, find } = await exercise(['blocks', '--timeout', '4000']);
  expect([code, faults]).toEqual([6, 1]);
  expect(find('blocks', 'count: the minimum').verdict).toBe('hung');
  expect(find('blocks', 'count: the maximum').verdict).toBe('answered');
});

test('says which cases were not sent when the server does not come back', async () => {
  const { code, find } = await exercise(['crashes'], [...targets.careless, join(tempDir(), 'started')]);
  expect(code).toBe(6);
  expect(find('crashes', 'count: the maximum')).toMatchObject({
    verdict: 'not-judged',
    detail: expect.stringContaining('Not sent. The server did not come back.'),
  });
});

test('blames only one case when an HTTP server dies', async () => {
  const results = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'http', version: '1' },
    },
    'tools/list': { tools: [{ name: 'dies', inputSchema: { type: 'object' } }] },
  };
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method } = await json(request);
    if (method === 'tools/call') return server.close().closeAllConnections();
    const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'Not found' } };
    response.writeHead(id ? 200 : 202, { 'content-type': 'application/json' });
    response.end(id && JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { cases } = await exercise(['dies'], [`http://127.0.0.1:${server.address().port}/mcp`]);
  expect(cases.map(({ verdict }) => verdict)).toEqual(['crashed', 'not-judged', 'not-judged']);
});

test('passes a healthy tool, within the given number of cases', async () => {
  const args = ['exercise', 'create_task', '--cases', '20', '--seed', '7', '--args', '{"title":"茶"}'];
  const { code, stdout } = await runCli([...args, '--', ...targets.demo]);
  expect(stdout).toMatch(/answered +normal +usual arguments/);
  expect(stdout).toMatch(/0 faults and \d+ warnings? in 20 cases\. The seed was 7\./);
  expect(code).toBe(0);
});

test('sends nothing unless every tool is named and listed', async () => {
  const [none, unknown, many] = await Promise.all(
    [[], ['crashes', 'nope'], ['careful', '--cases', '501']].map((args) =>
      runCli(['exercise', ...args, '--', ...targets.careless]),
    ),
  );
  expect([none.code, unknown.code, many.code]).toEqual([1, 1, 1]);
  expect(unknown.stderr).toContain('lists no tool named nope, so nothing was sent');
  expect(unknown.stdout).toBe('');
  expect(many.stderr).toContain('from 1 to 500');
});
