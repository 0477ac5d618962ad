import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOSTS, writeEntry } from '@mcp-inspect/config';
import { stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { check } from '../../support/check.ts';
import { installed } from '../../support/field.ts';
import { folderWith } from '../../support/folders.ts';
import { runProcess, startInspector, startProcess, tempDir } from '../../support/index.ts';
import { connectAsPage } from '../../support/page-socket.ts';
import { readTap } from '../../support/tap.ts';
import { watchedServer } from '../../support/tap-watch.ts';
import { owned } from '../../support/vitest.ts';
import { startIsolated } from './isolated.ts';

const SERVER = join(import.meta.dirname, 'server.mjs');
const PROMPT = 'Call every report tool.';
const KEY = 'no-account';
const bin = (path: string) => installed('hosts/node_modules', path);

/** How each host holds one conversation with the model at `url`. The settings go in the user's file. */
const RUNS = {
  gemini: (url: string) => ({
    argv: [bin('.bin/gemini'), '--yolo', '--model', 'gemini-2.5-flash', '--prompt', PROMPT],
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    settings: { security: { auth: { selectedType: 'gemini-api-key' } } },
  }),
  qwen: (url: string) => ({
    argv: [bin('.bin/qwen'), '--yolo', '--auth-type', 'openai', '--model', 'stand-in', PROMPT],
    env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: url },
    // By default the model must first search for a server's tools.
    settings: { tools: { toolSearch: { enabled: false } } },
  }),
  codex: (url: string) => ({
    argv: [bin('.bin/codex'), 'exec', '--trust', '--skip-git-repo-check', '--model', 'stand-in', PROMPT],
    settings: {
      model_provider: 'local',
      model_providers: { local: { name: 'local', base_url: url } },
      // By default the first turn goes on without a server that is slow to start.
      mcp_optional_startup_grace_ms: 60_000,
    },
  }),
  opencode: (url: string) => ({
    // Its own launcher is made by an install script, which would run it outside the namespace.
    argv: [
      bin(`opencode-linux-${process.arch}/bin/opencode`),
      'run',
      '--pure',
      '--title',
      'test',
      '--model',
      'local/stand-in',
      PROMPT,
    ],
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
    settings: {
      provider: { local: { npm: '@ai-sdk/openai-compatible', options: { baseURL: url }, models: { 'stand-in': {} } } },
    },
  }),
};

/** Puts entries side by side in one file, as a user who pastes them does. */
function paste(path: string, entries: { text: string }[], settings = {}): void {
  const merged = () => {
    const file = { ...settings };
    for (const [root, servers] of entries.flatMap(({ text }) => Object.entries(JSON.parse(text)))) {
      file[root] = { ...file[root], ...servers };
    }
    return JSON.stringify(file);
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    path.endsWith('.toml') ? [stringify(settings), ...entries.map(({ text }) => text)].join('\n') : merged(),
  );
}

async function setUp(host: string) {
  const [home, project, state] = [tempDir(), tempDir(), tempDir()];
  const network = await owned(startIsolated(home));
  const page = await connectAsPage(await owned(startInspector([], { home: state })));

  /** Resolves with the reports that came back to the model. */
  async function converse({ inProject = [], inHome = [] }) {
    const { argv, env, settings } = RUNS[host](network.modelUrl);
    paste(join(project, HOSTS[host].projectFiles[0]), inProject);
    paste(HOSTS[host].userFiles[0].replace('~', home), inHome, settings);
    const { code, stdout, stderr } = await runProcess(network.inside(argv, { cwd: project, env }));
    expect({ code, stdout }, stderr).toEqual({ code: 0, stdout: expect.stringContaining('done') });
    const [results = ''] = /^.*report-[\da-f]{20}.*/m.exec(network.sentToModel()) ?? [];
    return [...results.matchAll(/report-([\da-f]+)/g)].map(([, hex]) => JSON.parse(Buffer.from(hex, 'hex').toString()));
  }

  async function expectRecorded(folder: string) {
    const { calls, path } = readTap(folder);
    expect(calls).toEqual(['report ok']);
    expect((await check([path])).findings).toEqual([]);
  }

  const tapEntry = (name: string, target: object) => page.call('tapEntry', { host, name, target });
  return { state, network, converse, expectRecorded, tapEntry };
}

test('the hosts can reach nothing but loopback, and see none of our variables', async () => {
  const home = tempDir();
  const { inside } = await owned(startIsolated(home));
  const script = 'console.log(JSON.stringify([Object.keys(os.networkInterfaces()), process.env]))';
  const { stdout } = await runProcess(inside([process.execPath, '-e', script]));
  expect(JSON.parse(stdout)).toEqual([['lo'], { HOME: home, PATH: expect.any(String) }]);
});

describe.each(Object.keys(RUNS))('%s', { timeout: 180_000 }, (host) => {
  test("calls a command from the project's file, directly and through a tap", async () => {
    const { state, converse, expectRecorded, tapEntry } = await setUp(host);
    const cwd = join(folderWith({ '我的 notes/empty': '' }), '我的 notes');
    const args = ['two words', '"quoted"', 'C:\\new', '中文', 'pa$word'];
    const setting = 'a=b "c" \\d 中';
    const target = { command: process.execPath, args: [SERVER, ...args], env: { NOTES_SETTING: setting }, cwd };
    const inProject = [writeEntry(host, 'direct', target), await tapEntry('tapped', target)];

    const report = { word: '你好', args, setting, cwd };
    expect(await converse({ inProject })).toEqual([report, report]);
    await expectRecorded(state);
  });

  test("calls a URL from the user's file, directly and through a tap", async () => {
    const { state, network, converse, expectRecorded, tapEntry } = await setUp(host);
    const [origin] = await startProcess(network.inside([process.execPath, SERVER, '--http'])).waitFor(
      'stderr',
      /http:\S+(?=\n)/,
    );
    const at = (path: string, transport: string) => ({ url: origin + path, transport, headers: [['X-Team', path]] });
    const tapped = await tapEntry('tapped', at('/mcp', 'http'));
    await startProcess(network.inside(tapped.argv, { env: { MCP_INSPECT_HOME: state } })).waitFor('stdout', /http:/);
    const older = writeEntry(host, 'older', at('/sse', 'sse'));

    const reports = await converse({ inHome: [writeEntry(host, 'direct', at('/mcp', 'http')), tapped, older] });
    // The copy dialog has a note exactly when the host cannot use HTTP+SSE.
    const reached = older.notes.length > 0 ? ['/mcp', '/mcp'] : ['/mcp', '/mcp', '/sse'];
    expect(reports.map(({ header }) => header).sort()).toEqual(reached);
    await expectRecorded(state);
  });
});

test('Gemini CLI drops the word after a $ in a value, unless it is written as our note says', async () => {
  const { converse } = await setUp('gemini');
  const target = { command: process.execPath, args: [SERVER], env: { NOTES_SETTING: 'pa$word' } };
  const [plain, other] = ['plain', 'escaped'].map((name) => writeEntry('gemini', name, target));
  const [, advised] = /write (\S+)\./.exec(plain.notes[0].english);
  const reports = await converse({ inProject: [plain, { text: other.text.replace('$', () => advised) }] });
  expect(reports.map(({ setting }) => setting).sort()).toEqual(['pa', 'pa$word']);
}, 180_000);

test.each([
  ['opencode', 'calls the added tool', 'last_step ok'],
  ['qwen', 'runs the new code with its old list', 'first_step ok'],
])(
  'after an edit behind tap --watch, %s %s',
  async (host, _, lastCall) => {
    const { network, converse } = await setUp(host);
    const { entry, home } = watchedServer(readFileSync(join(import.meta.dirname, 'self-editing-server.mjs'), 'utf8'));
    await converse({ inProject: [writeEntry(host, 'watched', entry)] });
    expect(network.sentToModel()).toContain('restarted the server before it answered');
    const { calls } = readTap(home);
    expect([calls[0], calls.at(-1)]).toEqual(['first_step error', lastCall]);
  },
  180_000,
);
