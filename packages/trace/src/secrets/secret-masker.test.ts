import { parsePlain } from '@mcp-inspect/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_KNOWN_SECRETS } from './known-secrets.ts';
import { SecretMasker } from './secret-masker.ts';

const mask = (text: string) => new SecretMasker().mask(text);
const made = (prefix: string, length: number) => prefix + 'A1'.repeat(length).slice(0, length);

test.each([
  [
    '{"password" : "correct horse","n":1.0,"big":9007199254740993}',
    '{"password" : "[masked]","n":1.0,"big":9007199254740993}',
  ],
  ['{"db_pass":123456,"max_tokens":100}', '{"db_pass":"[masked]","max_tokens":100}'],
  ['{"text":"{\\"apiKey\\": \\"a\\\\\\"b\\"}"}', '{"text":"{\\"apiKey\\": \\"[masked]\\"}"}'],
  ['{"\\u5bc6\\u7801":"开门"}', '{"\\u5bc6\\u7801":"[masked]"}'],
  ['[{"name":"GITHUB_TOKEN","value":"abc"}]', '[{"name":"GITHUB_TOKEN","value":"[masked]"}]'],
  ['{"Authorization":"Bearer abc"}', '{"Authorization":"Bearer [masked]"}'],
  ['{"secret":"abc", "cut": "sho', '{"secret":"[masked]", "cut": "sho'],
  ["args={'api_key': 'two words', 'q': 'x'}", "args={'api_key': '[masked]', 'q': 'x'}"],
  ['password: swordfish user: li', 'password: [masked] user: li'],
  ["secret=b'abc'", "secret=b'[masked]'"],
  ['GET /a?access_token=abc&page=2', 'GET /a?access_token=[masked]&page=2'],
  ['Authorization: Bearer abcdefgh', 'Authorization: Bearer [masked]'],
  ['数据库密码：hunter2，已连接', '数据库密码：[masked]，已连接'],
  ['postgres://app:s3cret@db/main', 'postgres://app:[masked]@db/main'],
  [`use ${made('sk-', 32)} or ${made('ghp_', 36)} or ${made('AKIA', 16)}.`, 'use [masked] or [masked] or [masked].'],
  [`${made('eyJ', 20)}.${made('', 20)}.${made('', 20)}`, '[masked]'],
  [
    `-----BEGIN PRIVATE KEY-----\n${made('', 64)}\n${made('', 9)}=\n-----END`,
    '-----BEGIN PRIVATE KEY-----\n[masked]\n-----END',
  ],
  [
    `{'k': '-----BEGIN PRIVATE KEY-----\\n${made('', 64)}\\n-----END'}`,
    "{'k': '-----BEGIN PRIVATE KEY-----\\n[masked]-----END'}",
  ],
  [
    `-----BEGIN RSA PRIVATE KEY-----\n    Proc-Type: 4,ENCRYPTED\n\n    ${made('', 64)}\n-----END`,
    '-----BEGIN RSA PRIVATE KEY-----\n    [masked]\n-----END',
  ],
  [`GET https://maps.test/?city=1&key=${made('', 32)} 200`, 'GET https://maps.test/?city=1&key=[masked] 200'],
  ['MAPS_KEY=abc DB_PASSWORD_PROD  =  abc', 'MAPS_KEY=[masked] DB_PASSWORD_PROD  =  [masked]'],
  ['{"api_keys":["a","b"],"ids":["c"]}', '{"api_keys":["[masked]","[masked]"],"ids":["c"]}'],
  ['{"secret":{"value":"c"}}', '{"secret":{"value":"[masked]"}}'],
  [
    '[["x-api-key","a"],["--token","b","--port","1"]]',
    '[["x-api-key","[masked]"],["--token","[masked]","--port","1"]]',
  ],
  ["[(b'authorization', b'Token abc')]", "[(b'authorization', b'Token [masked]')]"],
  ['authorization: bearer abc', 'authorization: bearer [masked]'],
  ['Cookie: a=1; session=2 sent', 'Cookie: [masked] sent'],
  [`password="it's \\"me\\"" user="li"`, 'password="[masked]" user="li"'],
  ["{ apiKey: \x1b[32m'abc'\x1b[39m }", "{ apiKey: \x1b[32m'[masked]'\x1b[39m }"],
  ['run --password hunter2, with API key: abcd1234', 'run --password [masked] with API key: [masked]'],
  ['mysql://app:p@ss@db/main', 'mysql://app:[masked]@db/main'],
  ['Authorization: Bot MTk4.Cl2FMQ sent', 'Authorization: [masked] sent'],
  ['Authorization: Digest username="li", response="6629f" sent', 'Authorization: [masked] sent'],
  ['DB_PASSWORD=ab&rest;(x DB_USER=li', 'DB_PASSWORD=[masked] DB_USER=li'],
  ['password=ab&rest, then', 'password=[masked], then'],
  [
    '{"secrets":{"prod":"a","more":{"b":["c"]}},"d":"e"}',
    '{"secrets":{"prod":"[masked]","more":{"b":["[masked]"]}},"d":"e"}',
  ],
  ['{"tokens":["a",{"name":"ci","value":"b"}]}', '{"tokens":["[masked]",{"name":"ci","value":"[masked]"}]}'],
  [
    "{'tokens': ['a', 'b'], 'secrets': {'prod': 'c'}}",
    "{'tokens': ['[masked]', '[masked]'], 'secrets': {'prod': '[masked]'}}",
  ],
  ['clone https://a1b2c3d4e5@host/repo', 'clone https://[masked]@host/repo'],
])('masks %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
  expect(mask(masked)).toBe(masked);
});

test.each([
  '{"progressToken":"p1","nextPageToken":"abc","key":"colour","token_type":"Bearer","author":"Li"}',
  '{"properties":{"password":{"type":"string"}},"required":["password","user"]}',
  'Args:\n  token: The one from the login page. Basic authentication, or Bearer tokens.',
  '    token = os.getenv(name)',
  'sk-learn-compatible-estimators at http://localhost:8000/a@b',
  '{"PRIMARY_KEY":"id","scheme":"authorization","next":"a"}',
  'GET /items?key=colour, or pass --token TOKEN',
  '{"properties":{"secrets":{"type":"array","items":{"type":"string"}}},"stop_tokens":["a"],"tokens":{"in":5}}',
  'Authorization: Not needed for ssh://git@host/repo',
])('leaves %s', (text) => {
  expect(mask(text)).toBe(text);
});

test('a named secret is masked where it is echoed, and the report has no value', () => {
  const masker = new SecretMasker();
  masker.mask('{"password":"hunter2","token":"string"}');
  masker.takeReport();
  masker.maskKnownValues();
  masker.seq = 7;
  expect(masker.mask('{"type":"string","text":"hunter2, \\u0068unter2"}')).toBe(
    '{"type":"string","text":"[masked], [masked]"}',
  );
  expect(masker.takeReport()).toEqual([{ what: 'password', count: 2, events: [7] }]);
});

test('a given word is masked as a whole word, and keys stay', () => {
  const masker = new SecretMasker();
  masker.remember('DB_PASSWORD', 'result');
  masker.maskKnownValues();
  expect(masker.mask('{"result":"result, results"}')).toBe('{"result":"[masked], results"}');
});

test('a passed limit is named in the report', () => {
  const masker = new SecretMasker();
  masker.mask(JSON.stringify({ tokens: Array.from({ length: MAX_KNOWN_SECRETS + 2 }, (_, n) => `value${n}`) }));
  expect(masker.takeReport().at(-1)).toMatchObject({ what: expect.stringContaining('limit of 100000'), count: 2 });
});

test('whatever stands around a secret, it goes and the JSON stays JSON', () => {
  const property = fc.property(fc.jsonValue(), fc.string({ unit: 'binary' }), fc.nat(3), (other, noise, layers) => {
    let text = JSON.stringify({ other, password: `${noise}hunter2`, after: noise });
    for (let layer = 0; layer < layers; layer++) text = JSON.stringify({ text });
    expect(mask(text)).not.toContain('hunter2');
    expect(parsePlain(mask(text))).toBeDefined();
  });
  fc.assert(property, { seed: 7 });
});

test("a parser's token is masked only if it looks like a key", () => {
  const error = `sqlite3.OperationalError: unrecognized token: "'"`;
  expect([mask(error), mask(`Unexpected token: ${made('', 20)}`)]).toEqual([error, 'Unexpected token: [masked]']);
});
