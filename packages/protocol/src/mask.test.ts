import { createHeader } from '@mcp-inspect/trace';
import { expect, test } from 'vitest';
import { maskArgs, maskHeaders, maskUrl } from './mask.ts';

test.each([
  ['Authorization', 'Bearer abc', 'Bearer [masked]'],
  ['proxy-authorization', 'Custom abc', '[masked]'],
  ['Set-Cookie', 'id=abc', '[masked]'],
  ['X-API-Key', 'abc', '[masked]'],
  ['Location', 'https://h/cb?access_token=abc&page=2', 'https://h/cb?access_token=[masked]&page=2'],
  ['WWW-Authenticate', 'Bearer scope="read"', 'Bearer scope="read"'],
  ['Mcp-Session-Id', 'abc', 'abc'],
])('the header %s', (name, value, shown) => {
  expect(maskHeaders([[name, value]])).toEqual([[name, shown]]);
});

test.each([
  ['https://me:p@ss@h/mcp', 'https://[masked]@h/mcp'],
  ['https://h/mcp?q=a%20b&apiKey=abc#top', 'https://h/mcp?q=a%20b&apiKey=[masked]#top'],
  ['https://h/@me?max_tokens=5', 'https://h/@me?max_tokens=5'],
])('the address %s', (url, shown) => {
  expect(maskUrl(url)).toBe(shown);
});

test.each([
  ['--api-key|abc|--port|80', '--api-key|[masked]|--port|80'],
  ['--no-auth|--port=80', '--no-auth|--port=80'],
  ['--token=abc', '--token=[masked]'],
  ['-e|GITHUB_TOKEN=abc', '-e|GITHUB_TOKEN=[masked]'],
  ['--env=API_KEY=abc', '--env=API_KEY=[masked]'],
  ['--header|Authorization: Bearer abc', '--header|Authorization: [masked]'],
  ['--header=Authorization: Bearer abc', '--header=Authorization: [masked]'],
  ['--db=postgres://me:abc@h/db', '--db=postgres://[masked]@h/db'],
  ['-c|node server.js --token abc --port 80', '-c|node server.js --token [masked] --port 80'],
  ['--config|{"apiKey": "a \\"b", "port": 80}', '--config|{"apiKey": "[masked]", "port": 80}'],
  ['{"secrets":{"prod":"a"},"max_tokens":5}', '{"secrets":{"prod":"[masked]"},"max_tokens":5}'],
  ['{"db":{"url":"mysql://me:abc@h/db"}}', '{"db":{"url":"mysql://[masked]@h/db"}}'],
  ['Server=x;User Id=me;Password=a b;Port=1', 'Server=x;User Id=me;Password=[masked];Port=1'],
  ['Server=x;Pwd={a;b};AccountKey=abc==', 'Server=x;Pwd=[masked];AccountKey=[masked]'],
  ['cd app;TOKEN=a node a.js; KEY=b node b.js', 'cd app;TOKEN=[masked] node a.js; KEY=[masked] node b.js'],
  ['host:6379,password=a;b,ssl=true', 'host:6379,password=[masked],ssl=true'],
  ['C:\\my keys\\服务.py|auth.py', 'C:\\my keys\\服务.py|auth.py'],
])('the arguments %s', (args, shown) => {
  expect(maskArgs(args.split('|')).join('|')).toBe(shown);
});

test("a trace's header holds no environment value", () => {
  const { target } = createHeader({ command: 'node', args: ['server.js'], env: { REGION: 'eu' } });
  expect(target).toEqual({ command: 'node', args: ['server.js'], env: { REGION: '[masked]' } });
});
