// Schemas, results and messages, each with what `check` must say of it. A row with no words must pass.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { frame, traceText, writeTrace } from '../support/traces.ts';

const MODERN = '2026-07-28';
const string = { type: 'string' };
const tool = (name: string, a: object = string, extras = {}) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: 'object', properties: { a } },
  ...extras,
});
const text = (value: string) => ({ content: [{ type: 'text', text: value }] });
const linesOf = (findings, id?: string) =>
  findings.flatMap(({ severity, rule, evidence }) =>
    evidence
      .filter(({ subject }) => id === undefined || subject?.id === id)
      .map(({ message }) => `${severity} ${rule} ${message}`),
  );
const matching = (patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

function traceOf(revision: string, capabilities: object, events: object[]): string {
  const serverInfo = { name: 's', version: '1' };
  const opening =
    revision === MODERN
      ? exchange('server/discover', {
          resultType: 'complete',
          ttlMs: 0,
          cacheScope: 'private',
          supportedVersions: [revision],
          capabilities,
        })
      : exchange('initialize', { protocolVersion: revision, capabilities, serverInfo });
  return writeTrace(
    traceText([{ type: 'connect', transport: 'stdio' }, ...opening, { type: 'ready', revision }, ...events]),
  );
}

const exchange = (method: string, result: object, params = {}) => [
  frame('client', { id: 1, method, params }),
  frame('server', { id: 1, result }),
];

test("a schema that one model API refuses names it, and a similar one doesn't", async () => {
  const pattern = (source: string) => ({ ...string, pattern: source });
  const cases: [parameter: object, ...said: RegExp[]][] = [
    [pattern('^(?!\\.)[a-z.]+$'), /^warning unsupported-pattern.*lookaround.*OpenAI API/],
    [pattern('^a(?<=a)$'), /lookaround/],
    [pattern('^[(?!]\\(?=(?<name>a)(?:b)\\\\d$')],
    [pattern('^[\\p{L}]+$'), /^warning.*Unicode class.*OpenAI API/],
    [pattern('^[a[\\]]+$'), /^warning.*bare `\[`.*DeepSeek/],
    [pattern('^[a\\[\\]]+[b]$')],
    [pattern('^[^\\0]$'), /^warning.*DeepSeek/],
    [pattern('^a\\:$'), /^hint.*LangChain/],
    [pattern('[a-z]+'), /^hint.*llama\.cpp/],
    [pattern('^\\d+$'), /^hint.*shorthand.*llama\.cpp/],
    [{ ...string, maxLength: 2000 }, /^hint.*llama\.cpp/],
    [{ type: 'number', enum: [1, 2] }, /^warning unsupported-schema.*Gemini API/],
    [{ ...string, enum: ['a', ''] }, /^warning.*empty string.*Gemini API/],
    [{ type: ['string', 'null'] }, /^hint.*Gemini API/],
    [{ type: 'number', exclusiveMinimum: 0 }, /^hint.*Gemini API/],
    [{ enum: ['a'] }, /^hint.*no `type`.*Kimi API/],
    [{ ...string, anyOf: [string] }, /^hint.*beside `anyOf`.*Kimi API/],
    [
      { $ref: '#/properties/a/$defs/B', $defs: { B: string } },
      /outside `\$defs`/,
      /^hint.*only a `\$ref`.*Claude Code/,
    ],
    [{ type: 'array', items: { $ref: '#/properties/a' } }, /^hint.*outside `\$defs`/],
    [{ type: 'object', properties: { pattern: string, enum: string }, default: { pattern: '(?!' } }],
    [{ type: 'number', 'x-mcp-header': 'A' }, /^hint invalid-header-annotation/],
  ];
  const others: [tool: { name: string }, ...said: RegExp[]][] = [
    [tool('bare', string, { inputSchema: { type: 'object' } }), /^hint.*no `properties`.*OpenAI API/],
    [tool('chinese', string, { description: '查询天气。'.repeat(400) })],
    [tool('blank', string, { description: '' }), /^hint missing-description.*Bedrock/],
  ];
  const all = [...cases.map(([parameter, ...said], index) => [tool(`case_${index}`, parameter), ...said]), ...others];
  const { findings } = await check(['--', ...scripted({ tools: all.map(([definition]) => definition) })]);
  for (const [{ name }, ...said] of all) expect(linesOf(findings, name), name).toEqual(matching(said));
});

test('a tool lacks annotations only beside one that has them', async () => {
  const tools = [tool('plain'), tool('marked', string, { title: 'Marked', annotations: { readOnlyHint: true } })];
  const { findings } = await check(['--', ...scripted({ tools })]);
  expect(linesOf(findings)).toEqual(matching([/^hint missing-annotations The tool "plain".*directories/]));
});

test('results that a model cannot use', async () => {
  const image = (mimeType: string, hex: string) => ({
    content: [{ type: 'image', mimeType, data: Buffer.from(hex, 'hex').toString('base64') }],
  });
  const png = (height: string) => `89504e470d0a1a0a0000000d4948445200000010${height}`;
  const rows = [
    { id: 1, note: 'A first line\nand a second one' },
    { id: 2, note: '今天北京的天气很好，适合出门散步，不用带雨伞' },
  ];
  const cases: [result: object, ...said: RegExp[]][] = [
    [image('image/svg+xml', '3c737667'), /^warning unsupported-content.*Claude API accepts only PNG/],
    [image('image/jpeg', png('00000010')), /^warning.*marked image\/jpeg that is image\/png/],
    [image('image/png', png('00002000')), /^warning.*16 × 8,192 pixels/],
    [image('image/png', png('00000010'))],
    [image('image/png', png('00000010') + '00'.repeat(900_000)), /^warning large-result.*Claude Desktop/],
    [
      { content: [{ type: 'resource', resource: { uri: 'a://b', mimeType: 'text/csv', blob: 'YQ==' } }] },
      /^hint.*claude\.ai/,
    ],
    [
      { ...text('The whole report is only here.'), structuredContent: { ok: true } },
      /^warning dropped-content.*Claude Code/,
    ],
    [{ ...text('Created task 5.'), structuredContent: { id: 5 } }],
    [{ ...text(JSON.stringify(rows, null, 2)), structuredContent: { result: rows } }],
    [{ ...text(rows.map(({ note }) => `- ${note}`).join('\n')), structuredContent: { rows } }],
    [{ content: [], structuredContent: { id: 5 } }, /^hint dropped-content.*only `structuredContent`/],
    [{ content: [], structuredContent: { result: [] } }],
    [text('{"error": "No such task"}'), /^hint unmarked-error/],
    [text('错误：找不到任务'), /^hint unmarked-error/],
    [text('{"error": null, "rows": []}')],
    [text('Errors found: 0')],
    [{ ...text('Error: no such task'), isError: true }],
    [text(''), /^hint empty-result/],
  ];
  const calls = cases.flatMap(([result], index) => exchange('tools/call', result, { name: `case_${index}` }));
  const { findings } = await check([traceOf('2025-11-25', { tools: {} }, calls)]);
  for (const [index, [, ...said]] of cases.entries())
    expect(linesOf(findings, `case_${index}`), `case ${index}`).toEqual(matching(said));
});

test("`nullable` is judged as the SDK's client judges it", async () => {
  const output = (a: object) => ({ outputSchema: { type: 'object', properties: { a, b: string } } });
  const tools = [tool('find', string, output({ ...string, nullable: true }))];
  const result = (structuredContent: object) => ({ ...text('x'), structuredContent });
  const untyped = [tool('find', string, output({ nullable: true }))];
  for (const [listed, value, said, sdkAccepts] of [
    [tools, { a: null }, /^warning output-schema-mismatch.*TypeScript SDK accepts/, true],
    [tools, { a: null, b: null }, /^error output-schema-mismatch.*structuredContent\.b/, false],
    [untyped, { a: null }, /^warning invalid-schema.*`nullable` with no `type`/, false],
  ] as const) {
    const events = [
      ...exchange('tools/list', { tools: listed }),
      ...exchange('tools/call', result(value), { name: 'find' }),
    ];
    expect(linesOf((await check([traceOf('2025-11-25', { tools: {} }, events)])).findings)).toEqual(matching([said]));
    const [command = '', ...args] = scripted({ tools: listed, methods: { 'tools/call': { result: result(value) } } });
    const client = new Client({ name: 'host', version: '1' });
    await client.connect(new StdioClientTransport({ command, args }));
    const called = client.listTools().then(() => client.callTool({ name: 'find' }));
    expect(
      await called
        .then(
          () => true,
          () => false,
        )
        .finally(() => client.close()),
    ).toBe(sdkAccepts);
  }
});

test('messages of an older revision', async () => {
  const python = { tools: { listChanged: false }, prompts: {}, resources: { subscribe: false } };
  const uris = ['a://{id', 'a://{user-id}', 'a://{+path}/{x.y:3}{?q,tags*}'];
  const _meta = { 'my key': 1, _fastmcp: {}, 'com.example/a_b': 1, 'openai/toolInvocation/invoking': '' };
  const events = [
    frame('server', { method: 'notifications/message', params: { level: 'info', data: 'hi' } }),
    ...exchange('resources/templates/list', {
      resourceTemplates: uris.map((uri) => ({ name: 'a', uriTemplate: uri })),
    }),
    ...exchange('resources/list', { resources: ['a://my note', 'a:///note'].map((uri) => ({ name: 'a', uri })) }),
    ...exchange('prompts/list', { prompts: [{ name: 'code review' }, { name: 'review' }] }),
    ...exchange('tools/list', { tools: [tool('first')], nextCursor: 'b' }),
    ...exchange('tools/list', { tools: [tool('second')] }, { cursor: 'b' }),
    ...exchange('tools/call', { _meta }, { name: 'a' }),
    ...exchange('tools/call', text('\\ud83d is whole in 😀'), { name: 'a' }),
    ...exchange('tools/call', text('cut 😀'.slice(0, -1)), { name: 'a' }),
    ...exchange('tools/call', { task: { taskId: 't', status: 'working' } }, { name: 'a' }),
  ];
  expect(linesOf((await check([traceOf('2025-11-25', python, events)])).findings).sort()).toEqual(
    matching([
      /^error invalid-result.*`result.content` is missing/,
      /^error invalid-uri-template.*"a:\/\/\{id"/,
      /^error undeclared-capability.*answered with a task/,
      /^hint invalid-meta-key.*_fastmcp/,
      /^hint paged-tools 1 tool is not on the first page.*"second".*Codex/,
      /^hint prompt-name.*"code review"/,
      /^hint undeclared-capability.*Python SDK/,
      /^warning invalid-meta-key.*"my key"/,
      /^warning invalid-result.*"a:\/\/my note".*Python SDK 1/,
      /^warning invalid-uri-template.*"user-id"/,
      /^warning lone-surrogate `result.content\[0\].text`/,
    ]),
  );
});

test('messages of 2026-07-28', async () => {
  const own = (name: string) => `io.modelcontextprotocol/${name}`;
  const _meta = { [own('protocolVersion')]: MODERN, [own('clientCapabilities')]: { elicitation: {} } };
  const page = (cacheScope: string, rest = {}) => ({
    resultType: 'complete',
    ttlMs: 0,
    cacheScope,
    tools: [],
    ...rest,
  });
  const form = (properties: object) => ({
    method: 'elicitation/create',
    params: { message: 'Who?', requestedSchema: { type: 'object', properties } },
  });
  const inputRequests = { good: form({ a: string }), nested: form({ a: { type: 'object' } }), odd: { method: 'ping' } };
  const notice = (method: string) => frame('server', { method, params: { _meta: { [own('subscriptionId')]: 'l' } } });
  const events = [
    ...exchange(
      'tools/list',
      page('public', { nextCursor: 'b', tools: [tool('a', { type: 'number', 'x-mcp-header': 'A' })] }),
      { _meta },
    ),
    ...exchange('tools/list', page('private'), { _meta, cursor: 'b' }),
    ...exchange('tools/call', { resultType: 'input_required', inputRequests }, { _meta, name: 'a' }),
    ...exchange('tools/call', { resultType: 'task', taskId: 't', status: 'working' }, { _meta, name: 'b' }),
    frame('client', {
      id: 'l',
      method: 'subscriptions/listen',
      params: { _meta, notifications: { toolsListChanged: true } },
    }),
    ...['subscriptions/acknowledged', 'tools/list_changed', 'prompts/list_changed'].map((name) =>
      notice(`notifications/${name}`),
    ),
  ];
  expect(linesOf((await check([traceOf(MODERN, { tools: {}, prompts: {} }, events)])).findings).sort()).toEqual(
    matching([
      /^error invalid-header-annotation/,
      /^error invalid-result A page of tools\/list.*"private".*"public"/,
      /^error invalid-result.*inputRequests\.nested.*requestedSchema\.properties\.a/,
      /^error invalid-result.*inputRequests\.odd/,
      /^error undeclared-capability.*answered with a task/,
      /^error unexpected-message.*prompts\/list_changed.*did not ask/,
    ]),
  );
});
