import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../e2e/support/folders.ts';
import { describeConfigError, loadConfig } from './node/load.ts';
import { locateConfig } from './node/locations.ts';
import { fileProblems, serverProblems } from './node/problems.ts';

const node = process.execPath;
const script = join(folderWith({ 'my -s.js': '', 's.js': '' }), 's.js');
const spacedProgram = join(folderWith({ 'Program Files/node.exe': '' }), 'Program Files/node.exe');

function messagesFor(content) {
  const file = join(folderWith({ 'claude_desktop_config.json': content }), 'claude_desktop_config.json');
  try {
    const config = loadConfig(locateConfig(file));
    const problems = [...fileProblems(config), ...config.servers.flatMap((server) => serverProblems(config, server))];
    return problems.map(({ severity, rule, message, fix }) => `${severity} ${rule}: ${message.english} ${fix.english}`);
  } catch (error) {
    return [describeConfigError(error, file).english];
  }
}
test('an SSE address with the type of Streamable HTTP is named', () => {
  const entry = { type: 'streamable-http', url: 'http://localhost:8000/sse' };
  expect(messagesFor({ mcpServers: { a: entry } })).toContainEqual(expect.stringMatching(/usually serves HTTP\+SSE/));
});

const ofEntry = (entry) => messagesFor({ mcpServers: { a: { command: node, ...entry } } });

test.each([
  [{ command: `${node} ${script}` }, /^error config-syntax: "command" is .*belong in "args"/],
  [{ command: `${node} ` }, /^error .*begins or ends with a space/],
  [{ command: 'http://localhost:8000/mcp' }, /^error .*Put it in "url"/],
  [{ command: `${spacedProgram} ${script}` }, /^error config-syntax: "command" is .*belong in "args"/],
  [{ command: `"${node}"` }, /Remove the inner quotes/],
  [{ args: [`"${script}"`] }, /Remove the inner quotes/],
  [{ args: [`${script} --stdio`] }, /^error .*is one argument/],
  [{ args: ['-y @scope/server'] }, /^error .*is one argument/],
  [{ envVars: { KEY: 'x' } }, /"envVars" is not a known field.*Write "env"/],
  [{ args: ['~/s.js'] }, /starts with ~.*in full/],
  [{ args: ['C:\new\test.js'] }, /^error .*"C:\\new\\test.js".*control character.*Write each/],
  [{ args: ['--directory', '/no/such', 'run', 's.py'] }, /"\/no\/such" does not exist/],
  [{ args: ['--directory', 'project', 'run', 's.py'] }, /"project" is a relative path/],
  [{ arg: [script] }, /"arg" is not a known field.*Write "args"/],
  [{ env: { KEY: '[masked]' } }, /^warning config-variable: The variable KEY still contains \[masked\]/],
  [{ args: [script, '--token', '[masked]'] }, /The argument after --token/],
])('%j has one problem, with its true cause', (entry, expected) => {
  expect(ofEntry(entry)).toEqual([expect.stringMatching(expected)]);
});

test.skipIf(process.platform === 'win32')('a script as the command is not executable', () => {
  expect(ofEntry({ command: script })).toEqual([expect.stringMatching(/^warning config-path: .*not executable/)]);
});

test.each([
  [[script.replace('s.js', 'my -s.js')]],
  [[script, 'run it', '~/Documents', '"quoted"', 'Note: one\ntwo']],
  [['-e', 'import("~/s.js") // ./s.js']],
])('the arguments %j raise no alarm', (args) => {
  expect(ofEntry({ args })).toEqual([]);
});

test('names what merging two files by hand leaves behind', () => {
  const a = { command: node, args: [] };
  expect(messagesFor({ mcpServers: { a }, b: a })).toEqual([expect.stringContaining('"b" is outside "mcpServers"')]);
  expect(messagesFor({ mcpServers: { mcpServers: { a } } })).toEqual([
    expect.stringContaining('is nested inside another'),
  ]);
  expect(messagesFor('{"mcpServers":{}}\n{"mcpServers":{}}')[0]).toContain('line 2, column 1: A second object begins');
});

test('the line of a syntax error keeps its width and loses its secrets', () => {
  expect(messagesFor('{"API_KEY": "sk-123" "B": "c"}')[0]).toContain(
    `{"API_KEY": "******" "B": "c"}\n${' '.repeat(21)}^`,
  );
});
