import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { runCli, startProcess, targets, tempDir } from '../support/index.ts';

const MODERN = '2026-07-28';
const text = (value) => ({ type: 'text', text: value });
const tool = (extras) => ({
  name: 'work',
  description: 'Works.',
  inputSchema: { type: 'object', properties: {} },
  ...extras,
});

/** Calls a tool while recording, then checks the trace. */
async function afterCall(name, server, ...flags) {
  const trace = join(tempDir(), 'trace.jsonl');
  const called = await runCli(['call', name, ...flags, '--trace', trace, '--', ...server]);
  return { ...(await check([trace])), called };
}
const afterReply = (reply, definition = {}, script = {}) =>
  afterCall('work', scripted({ ...script, tools: [tool(definition)], methods: { 'tools/call': reply } }));

describe('a faulty call', () => {
  test.each([
    ['big_numbers', 'unsafe-integer', /big` is 9007199254740993.*9007199254740992.*\n.*1e400.*Infinity[^\n]*$/],
    ['duplicate_keys', 'duplicate-key', /`result.structuredContent.dup` appears twice/],
    ['stdout_noise', 'stdout-noise', /"Starting…".*sys\.stderr.*console\.error/],
    ['glued_noise', 'stdout-noise', /"working…".*will hang/],
    ['gbk_text', 'not-utf8', /PYTHONUTF8=1/],
    ['null_error', 'invalid-frame', /both "result" and "error".*exclude_none/],
    ['string_result', 'invalid-frame', /"result" must be an object/],
    ['no_jsonrpc', 'invalid-frame', /is missing "jsonrpc"/],
    ['batch', 'invalid-frame', /Only 2025-03-26/],
    ['misspelt_content', 'invalid-result', /result\.content\[0\]\.text is missing/],
    ['unknown_id', 'unknown-id', /id 987654/],
    ['string_id', 'unknown-id', /request (\d+) with the id "\1"/],
    ['answer_twice', 'unknown-id', /again/],
    ['wrong_output', 'output-schema-mismatch', /`structuredContent.count`: Must be of type integer/],
    ['no_content', 'empty-result', /`return` missing/],
    ['exit_during_call', 'server-exited', /code 3/],
  ])('%s is %s, and nothing else', async (name, rule, words) => {
    const { rules, said } = await afterCall(name, targets.faulty);
    expect(rules).toEqual([rule]);
    expect(said(rule)).toMatch(words);
  });

  test.each([
    ['unknown_keys'],
    ['split_character'],
    ['crlf'],
    ['packed_frames'],
    ['tool_error'],
    ['write_stderr'],
    ['hostile_text'],
    ['long_progress', 'steps=3', 'ms=10'],
    ['batch', '--protocol', '2025-03-26'],
  ])('%s is no finding', async (name, ...flags) => {
    const { code, findings } = await afterCall(name, targets.faulty, ...flags);
    expect({ code, findings }).toEqual({ code: 0, findings: [] });
  });

  test('a reply after the timeout is slow-call', async () => {
    // The server answers only once it is told of the cancellation, so no race decides the order.
    const methods = {
      'tools/call': { silent: true },
      'notifications/cancelled': { before: [{ id: 4, result: { content: [text('late')] } }] },
    };
    const { rules, said } = await afterCall('work', scripted({ tools: [tool()], methods }), '--timeout', '8000');
    expect(rules).toEqual(['slow-call']);
    expect(said('slow-call')).toMatch(/"work" timed out.*\n.*had stopped waiting/);
  });

  test('call prints cheap findings to stderr, unless muted, and keeps its result and exit code', async () => {
    const run = (...flags) => runCli(['call', 'glued_noise', ...flags, '--', ...targets.faulty]);
    expect(await run()).toMatchObject({
      code: 0,
      stdout: 'done\n',
      stderr: expect.stringContaining('error stdout-noise'),
    });
    expect((await run('--mute', 'stdout-noise')).stderr).not.toContain('stdout-noise');
  });

  test("the SDK's schemas, the output schema and the hosts' limits judge a result", async () => {
    const result = { content: [{ ...text('word '.repeat(30_000)), annotations: null }] };
    const { said } = await afterReply({ result, beside: { elapsed: 1 } }, { outputSchema: { type: 'object' } });
    expect(said('invalid-result')).toMatch(
      /error.*`result.content\[0\].annotations` must be of type object, not null.*TypeScript SDK/,
    );
    expect(said('invalid-result')).toMatch(/warning.*`elapsed` is not allowed/);
    expect(said('output-schema-mismatch')).toContain('returned no `structuredContent`');
    expect(said('large-result')).toMatch(/150,000 characters.*Claude Code limits.*Gemini CLI cuts/);
  });

  test('a runaway pattern is given up, and says so', async () => {
    const outputSchema = { type: 'object', properties: { word: { type: 'string', pattern: '^(a+)+$' } } };
    const result = { content: [text('x')], structuredContent: { word: `${'a'.repeat(64)}!` } };
    const { code, rules, said } = await afterReply({ result }, { outputSchema });
    expect({ code, rules }).toEqual({ code: 6, rules: ['not-checked'] });
    expect(said('not-checked')).toContain('took more than 2 s');
  });

  test('progress, logs and questions are held to what was agreed', async () => {
    const progress = (progressToken, amount) => ({
      method: 'notifications/progress',
      params: { progressToken, progress: amount },
    });
    const requestedSchema = { type: 'object', properties: { api_key: { type: 'string' } } };
    const before = [
      ...[progress('$token', 2), progress('$token', 1), progress('other', 1)],
      { method: 'notifications/message', params: { level: 'loud', data: 'x' } },
      { id: 'q', method: 'elicitation/create', params: { message: 'Key?', requestedSchema } },
    ];
    const server = scripted({
      tools: [tool()],
      methods: { 'tools/call': { before, result: { content: [text('x')] } } },
    });
    const { said } = await afterCall('work', server, '--capabilities', '{}');
    expect(said('invalid-progress')).toMatch(/from 2 to 1.*\n.*did not ask for progress/);
    expect(said('undeclared-capability')).toMatch(/`logging`.*\n.*client did not declare `elicitation`/);
    expect(said('invalid-result')).toContain('`params.level` must be one of "debug", ');
    expect(said('secret-in-form')).toContain('"api_key"');
  });

  test('2026-07-28 has its own demands', async () => {
    const before = [
      { id: 'q', method: 'roots/list' },
      { method: 'notifications/message', params: { level: 'info', data: 'x' } },
      { method: 'notifications/tools/list_changed' },
    ];
    const { said } = await afterReply({ before, result: { content: [text('x')] } }, {}, { revision: MODERN });
    expect(said('unexpected-message')).toMatch(/as a request.*\n.*no request asked.*\n.*outside an acknowledged/);
    expect(said('invalid-result')).toContain('`result.resultType` is missing');
    expect(said('deprecated-feature')).toMatch(/uses roots.*\n.*uses log messages/);
  });
});

describe('a faulty server', () => {
  test.each([
    ['--banner', 'stdout-noise', /"Starting…"/],
    ['--no-version', 'invalid-result', /result\.serverInfo\.version is missing/],
    ['--root-ref-output', 'invalid-schema', /"root_ref_output".*SDK 1\.x reject the whole list/],
  ])('%s is %s', async (flag, rule, words) => {
    const { code, rules, said } = await check(['--', ...targets.faulty, flag]);
    expect({ code, rules }).toEqual({ code: 6, rules: [rule] });
    expect(said(rule)).toMatch(words);
  });

  test('--cursor-loop is cursor-loop, and a paged list is expected to refuse a bad cursor', async () => {
    const { rules, said } = await check(['--', ...targets.faulty, '--cursor-loop']);
    expect(rules).toEqual(['cursor-loop', 'wrong-error']);
    expect(said('cursor-loop')).toContain('"again"');
    expect(said('wrong-error')).toMatch(/^hint.*cursor that it never gave/);
  });

  test("a missing list of templates and Python's noise at the probe are no finding", async () => {
    const { code, findings } = await check(['--', ...targets.faulty, '--no-templates', '--noisy-on-probe']);
    expect({ code, findings }).toEqual({ code: 0, findings: [] });
  });

  test('the probes find wrong refusals and undeclared lists', async () => {
    const error = { code: -32601, message: 'No' };
    const methods = {
      '*': { result: {} },
      ping: { error },
      'notifications/initialized': { error },
      'prompts/list': { error },
      'tools/list': { result: { tools: [tool()] } },
      'resources/list': { result: { resources: [{ uri: 'notes.txt', name: 'notes' }] } },
      'resources/templates/list': { error },
      'resources/read': { result: { contents: [] } },
    };
    const { said } = await check(['--', ...scripted({ capabilities: { prompts: {}, resources: {} }, methods })]);
    expect(said('wrong-error')).toMatch(/error.*method that does not exist with a result.*\nhint.*empty contents/);
    expect(said('required-method')).toMatch(/declares `prompts`.*\n.*answered ping/);
    expect(said('undeclared-capability')).toContain('has tools, but does not declare');
    expect(said('unknown-id')).toContain('as if to a notification');
    expect(said('invalid-result')).toContain('"notes.txt" has no scheme');
  });

  test('silence at an unknown method is wrong-error', async () => {
    const { rules, said } = await check([
      '--',
      ...scripted({ methods: { 'mcp-inspect/no-such-method': { silent: true } } }),
    ]);
    expect(rules).toEqual(['wrong-error']);
    expect(said('wrong-error')).toContain('never answered');
  });

  test.each([
    [
      '2025-11-25',
      {
        'notifications/initialized': { status: 200 },
        ping: { result: {}, headers: { 'content-type': 'text/plain', 'mcp-session-id': 'a b' } },
      },
      [/status 200.*202/, /"text\/plain"/, /Mcp-Session-Id/],
    ],
    [
      MODERN,
      {
        'tools/list': { result: { resultType: 'complete', tools: [] } },
        'prompts/list': { error: { code: -32002, message: '' } },
      },
      [/-32601 came with HTTP status 200/, /`result.ttlMs` must be/, /-32002, which 2026-07-28 reserves/],
    ],
  ])('HTTP responses are held to %s', async (revision, methods, expected) => {
    const server = startProcess([...scripted({ revision, methods }), '--http']);
    try {
      const [url] = await server.waitFor('stdout', /http:\S+mcp/);
      const { said } = await check(['--', url]);
      for (const words of expected)
        expect(['invalid-http', 'invalid-result', 'wrong-error'].map(said).join('\n')).toMatch(words);
    } finally {
      await server.stop();
    }
  });
});
