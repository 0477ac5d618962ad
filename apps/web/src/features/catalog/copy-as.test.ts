import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asCommand, asCurl } from './copy-as.ts';

const target = { command: 'node', args: ['my server.js'], env: {} };
const command = (method, params, platform = 'linux') => asCommand({ method, params }, target, platform);
const wordsOf = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

test.each([
  ['tools/call', '{"name":"a","arguments":{}}', 'call a'],
  ['tools/call', '{"name":"a","arguments":{"n":9007199254740993}}', `call a --args '{"n":9007199254740993}'`],
  ['tools/call', '{"name":"-a"}', `send tools/call '{"name":"-a"}'`],
  ['tools/call', '{"name":"a\\u001b\u009b"}', `send tools/call '{"name":"a\\u001b\\u009b"}'`],
  ['tools/call', '{"name":"a","_meta":{"x":1}}', `send tools/call '{"name":"a","_meta":{"x":1}}'`],
  ['resources/read', '{"uri":"a://b?c&d"}', `read 'a://b?c&d'`],
  ['prompts/get', '{"name":"p","arguments":{"city":"杭州"}}', 'prompt p city=杭州'],
  ['prompts/get', '{"name":"p","arguments":{"a:":"1"}}', `send prompts/get '{"name":"p","arguments":{"a:":"1"}}'`],
])('%s %s', (method, params, expected) => {
  expect(command(method, params)).toBe(`mcp-inspect ${expected} -- node 'my server.js'`);
});

test.skipIf(process.platform === 'win32')('a shell hands any arguments over unchanged', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`!*~ \n;&|<>(){}#中a`) });
  fc.assert(
    fc.property(text, (value) => {
      const args = JSON.stringify({ value });
      expect(wordsOf(command('tools/call', `{"name":"a","arguments":${args}}`))[4]).toBe(args);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('PowerShell gets its own quoting', () => {
  expect(command('resources/read', `{"uri":"a'b’$c"}`, 'win32')).toBe(
    `mcp-inspect read 'a''b’’$c' '--' node 'my server.js'`,
  );
});

test.skipIf(process.platform === 'win32')('curl works out the length itself and keeps empty headers', () => {
  const line = asCurl(
    '{"a":1.0}',
    {
      url: 'http://[::1]/mcp',
      headers: [
        ['Content-Length', '9'],
        ['X-Empty', ''],
      ],
    },
    'linux',
  );
  expect(wordsOf(line)).toEqual([
    'curl',
    '--no-buffer',
    '--globoff',
    'http://[::1]/mcp',
    '-H',
    'X-Empty;',
    '--data-raw',
    '{"a":1.0}',
  ]);
});

test("a remote server's certificate and client settings are copied too", () => {
  const oauth = { clientId: 'ci', clientCredentials: true, scope: 'a b' };
  const remote = { url: 'https://notes.example/mcp', headers: [], ca: '/ca.pem', insecure: false, oauth };
  expect(asCommand({ method: 'ping' }, remote, 'linux')).toContain(
    "--ca /ca.pem --client-id ci --client-credentials --scope 'a b' -- https://notes.example/mcp",
  );
  expect(asCurl('{}', { ...remote, insecure: true }, 'linux')).toContain('--cacert /ca.pem --insecure');
});
