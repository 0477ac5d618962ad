// One row for each recording in fixtures/. Every command runs in a new folder that holds FILES.
import { readFileSync } from 'node:fs';
import { inRepo, targets } from '../support/index.ts';
import { catalog, exactText, flags, har, json, jsonl, junit, officialError, trace } from './readers.ts';

const node = process.execPath;
const object = (properties, required = []) => ({ type: 'object', properties, required });
const tool = (name, inputSchema, more = {}) => ({ name, description: `The tool ${name}.`, inputSchema, ...more });
const saved = (name, more = {}, args = {}) => ({
  name,
  method: 'tools/call',
  params: { name, arguments: args },
  ...more,
});
const input = (name) => readFileSync(new URL(`fixtures/inputs/${name}`, import.meta.url));

const FORBIDDEN = { status: 403, error: { code: -32000, message: 'Forbidden' } };

export const FILES = {
  'stdio.jsonl': input('stdio.jsonl'),
  'http.jsonl': input('http.jsonl'),
  'faults.jsonl': input('faults.jsonl'),
  'secret.jsonl': `${input('stdio.jsonl')}{"seq":99,"t":999,"type":"stderr","text":"password=correct-horse-9"}\n`,
  'healthy.json': { tools: [tool('echo', object({}))], methods: { 'tools/call': { result: { content: [] } } } },
  'modern.json': { revision: '2026-07-28' },
  'all-lists.json': {
    capabilities: { tools: {}, resources: {}, prompts: {} },
    tools: [tool('echo', object({}), { unknownMember: 1 })],
    methods: {
      'resources/list': { result: { resources: [{ uri: 'note://a', name: '笔记' }] } },
      'prompts/list': { result: { prompts: [{ name: 'plan' }] } },
    },
  },
  'refusing.json': { methods: { 'server/discover': FORBIDDEN, initialize: FORBIDDEN } },
  'bad-catalog.json': {
    tools: [
      tool('has space', object({ a: true }, ['missing'])),
      tool('twice', { type: 'string' }),
      { name: 'twice', inputSchema: object({ a: { $ref: '#/nowhere' }, list: { type: 'array' } }) },
    ],
  },
  'before.json': {
    tools: [
      tool('greet', object({ name: { type: 'string', maxLength: 80 }, tone: { enum: ['warm', 'dry'] } })),
      tool('count', object({}), { outputSchema: object({ total: { type: 'integer' } }, ['total']) }),
      tool('gone', object({})),
    ],
    resources: [{ uri: 'note://a', name: 'a' }],
    resourceTemplates: [{ uriTemplate: 'note://{id}', name: 'note' }],
    prompts: [{ name: 'plan', arguments: [{ name: 'day' }] }],
  },
  'after.json': {
    tools: [
      tool('greet', object({ name: { type: 'string', maxLength: 40 }, tone: { enum: ['warm'] } }, ['tone'])),
      tool('count', object({}), { description: 'Counts.', outputSchema: object({ total: { type: 'string' } }) }),
      tool('wave', object({})),
    ],
    resources: [{ uri: 'note://a', name: 'a', mimeType: 'text/plain' }],
    resourceTemplates: [],
    prompts: [{ name: 'plan', arguments: [{ name: 'day', required: true }] }],
  },
  'passing.json': {
    version: 1,
    calls: [
      saved('ok', { expect: { isError: false, contains: 'done' }, capture: { word: '/content/0/text' } }),
      saved('echo_request', { expect: { contains: '${word}' } }, { word: '${word}' }),
      saved('rpc_error', { expect: { error: { code: -32603 } } }),
    ],
  },
  'failing.json': {
    version: 1,
    calls: [
      saved('big_numbers', { expect: { matches: { structuredContent: { big: 1 } } }, capture: { id: '/nothing' } }),
      saved('ok', {}, { id: '${id}' }),
      saved('tool_error'),
      saved('wrong_output'),
      saved('misspelt_content'),
      saved('exit_during_call'),
    ],
  },
  'broken-config.json': '{"mcpServers": {',
  'config.json': { mcpServers: { empty: {}, lost: { command: 'no-such-command', env: { KEY: '${env:NOT_SET}' } } } },
};

const SCRIPTED = [node, inRepo('e2e/servers/scripted-server.mjs')];

/** The words that stand for a server's command. */
export const SERVERS = { DEMO: targets.demo, FAULTY: targets.faulty, CARELESS: targets.careless, SCRIPTED };

const COMMANDS = 'list call read prompt send check test exercise diff tap open sign-out export prune --cli --web';

/** The name, the arguments and the reader. `URL:FILE` stands for the address of a scripted HTTP server. */
export const CASES = [
  ['list-all', 'list --json -- SCRIPTED all-lists.json', catalog],
  ['list-one-kind', 'list prompts --json -- DEMO', exactText],
  ['list-templates', 'list templates --json -- DEMO', exactText],
  ['list-no-connection', 'list --json -- FAULTY --exit-at-start 2', exactText],
  ['list-wrong-usage', 'list nothing --json -- FAULTY', exactText],
  ['call-big-numbers', 'call big_numbers --json -- FAULTY', exactText],
  ['call-duplicate-keys', 'call duplicate_keys --json -- FAULTY', exactText],
  ['call-tool-error', 'call tool_error --json -- FAULTY', exactText],
  ['call-rpc-error', 'call rpc_error --json -- FAULTY', exactText],
  ['call-no-result', 'call string_result --json -- FAULTY', exactText],
  ['read', 'read board://guide/zh --json -- DEMO', exactText],
  ['prompt', 'prompt plan_day --json -- DEMO', exactText],
  ['send', 'send tools/call {"name":"unknown_keys"} --json -- FAULTY', exactText],
  ['send-unknown-method', 'send no/such --json -- FAULTY', exactText],

  ['check-healthy', 'check --json -- DEMO', json],
  ['check-faulty', 'check --json -- FAULTY --banner --no-version', json],
  ['check-catalog', 'check --json --fail-on warning -- SCRIPTED bad-catalog.json', json],
  ['check-no-command', 'check --json -- no-such-command', json],
  ['check-no-revision', 'check --json -- FAULTY --unknown-revision', json],
  ['check-no-authorization', 'check --json -- URL:refusing.json', json],
  ['check-trace', 'check --json faults.jsonl', json],
  ['check-config', 'check --json --config config.json', json],
  ['check-config-syntax', 'check --json --config broken-config.json', json],

  ['test-passing', 'test passing.json --json --junit junit.xml -- FAULTY', junit],
  ['test-failing', 'test failing.json --json --junit junit.xml -- FAULTY', junit],
  ['test-no-connection', 'test passing.json --json --junit junit.xml -- FAULTY --exit-at-start 2', junit],
  ['exercise-careful', 'exercise careful --json -- CARELESS', json],
  ['exercise-careless', 'exercise trusting vague misreports garbles crashes --json -- CARELESS', json],
  ['diff-breaking', 'diff before.json after.json --json', json],
  ['diff-same', 'diff healthy.json --json -- SCRIPTED healthy.json', json],
  ['export-har-stdio', 'export stdio.jsonl --output out.har', har],
  ['export-har-http', 'export http.jsonl --format har --output out.har', har],
  ['export-jsonl', 'export secret.jsonl --output out.jsonl', jsonl],

  ['official-list', '--cli SCRIPTED healthy.json --method tools/list', exactText],
  ['official-call', '--cli FAULTY --method tools/call --tool-name ok --tool-arg a=1 --format json', exactText],
  ['official-read', '--cli FAULTY --no-templates -- --method resources/read --uri faulty://note', exactText],
  ['official-initialize', '--cli FAULTY --method initialize', exactText],
  ['official-tool-error', '--cli FAULTY --method tools/call --tool-name tool_error', officialError],
  ['official-no-tool', '--cli FAULTY --method tools/call --tool-name nothing', officialError],
  ['official-rpc-error', '--cli FAULTY --method tools/call --tool-name rpc_error', officialError],
  ['official-strict', '--cli SCRIPTED bad-catalog.json --method tools/list --strict', officialError],
  ['official-no-authorization', '--cli URL:refusing.json --method tools/list', officialError],
  ['official-timeout', '--cli FAULTY --never-answer -- --method tools/list --connect-timeout 200', officialError],

  ['trace-stdio', 'send tools/call {"name":"glued_noise"} --trace trace.jsonl -e KEY=value -- FAULTY', trace],
  ['trace-not-utf8', 'send tools/call {"name":"gbk_text"} --trace trace.jsonl --protocol legacy -- FAULTY', trace],
  ['trace-exit', 'send tools/call {"name":"exit_during_call"} --trace trace.jsonl --protocol legacy -- FAULTY', trace],
  ['trace-no-command', 'list --trace trace.jsonl -- no-such-command', trace],
  ['trace-http', 'send tools/list --trace trace.jsonl -H X-Api-Key:secret -- URL:modern.json', trace],

  ['flags', '--help', flags],
  ...COMMANDS.split(' ').map((command) => [`flags-${command.replace('--', '')}`, `${command} --help`, flags]),
];
