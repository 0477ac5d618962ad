import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  maskGivenSecrets,
  rememberSecret,
  rememberSecretsOfProcess,
  rememberSecretsOfRequest,
} from './given-secrets.ts';

test('the parts of a secret are remembered, and settings are not', () => {
  const chosen = {
    DATABASE_URL: 'postgres://reader:p%40ssword@database/main',
    HOOK: 'https://hooks.test/services/T0A1b2C3d4E5f6G7h8',
    MODEL: 'claude-3-5-sonnet-20241022',
    AUTH_MODE: 'oauth2',
    GOOGLE_CREDENTIALS: '/srv/keys/google.json',
  };
  const inherited = { PWD: '/home/li/app1', MAX_TOKEN: '100000', COMMIT: '0123456789abcdef0123', MY_TOKEN: 'inherit' };
  const argv = ['server', '--token', 'by-flag', '--sort-key', 'created', '--no-auth', 'server2.py'];
  rememberSecretsOfProcess(argv, { ...inherited, ...chosen }, chosen);
  rememberSecretsOfRequest('https://h/mcp?api_key=in%2Fquery&city=London', [
    ['Authorization', `Basic ${btoa('somebody:in-basic')}`],
    ['Cookie', 'lang=english; sid=c00kie0123456789ab'],
    ['Mcp-Param-Key', 'colour2'],
  ]);
  for (const secret of [
    'p@ssword',
    'T0A1b2C3d4E5f6G7h8',
    'inherit',
    'by-flag',
    'in/query',
    'in-basic',
    'c00kie0123456789ab',
  ])
    expect(maskGivenSecrets(`<${secret}>`)).toBe('<[masked]>');
  const plain = [chosen.MODEL, chosen.GOOGLE_CREDENTIALS, inherited.PWD, inherited.COMMIT].join(' ');
  const text = `${plain} reader database oauth2 100000 created server2.py London somebody english colour2`;
  expect(maskGivenSecrets(text)).toBe(text);
});

test('a secret is found however JSON or a URL spells it', () => {
  const asciiOnly = (text: string) =>
    text.replace(/[^ -~]|[<&+]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0').toUpperCase()}`);
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'aZ9/+"\\<& \n密😀') }), (middle) => {
    const secret = `start${middle}end`;
    rememberSecret('example', secret);
    const json = JSON.stringify(secret);
    for (const text of [secret, json, JSON.stringify(json), asciiOnly(json), encodeURIComponent(secret)])
      expect(maskGivenSecrets(text)).toMatch(/^[\\"]*\[masked\][\\"]*$/);
  });
  fc.assert(property, { seed: 3 });
});

test('a key is found when a logger wraps it or cuts it short', () => {
  rememberSecret('RATES_API_KEY', 'secret-9f3aa71be2c04d55aa10');
  const lines = [
    'GET /v6/secret-9f3    client.py:10',
    '      aa71be2c0',
    '      4d55aa10/latest',
    "key='secret-9f3aa…'",
    'a secret',
  ];
  expect(lines.map(maskGivenSecrets)).toEqual([
    'GET /v6/[masked]    client.py:10',
    '      [masked]',
    '      [masked]/latest',
    "key='[masked]…'",
    'a secret',
  ]);
});
