import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskOAuth } from './mask-oauth.ts';
import { bearerChallenge } from './refusal.ts';

test.each([
  [
    '{"access_token" : "a\\"b", "token_type":"Bearer","expires_in":1.0}',
    '{"access_token" : "[masked]", "token_type":"Bearer","expires_in":1.0}',
  ],
  ['{"data":{"accessToken":"abc","id_token":"x.y.z"}}', '{"data":{"accessToken":"[masked]","id_token":"[masked]"}}'],
  [
    '{"client_secret":"s","token_endpoint_auth_method":"none"}',
    '{"client_secret":"[masked]","token_endpoint_auth_method":"none"}',
  ],
  ['access_token=abc&scope=repo&token_type=bearer', 'access_token=[masked]&scope=repo&token_type=bearer'],
  [
    'http://localhost/cb?code=1&state=2&code_challenge=3',
    'http://localhost/cb?code=[masked]&state=[masked]&code_challenge=3',
  ],
  ['{"refresh_token":"torn-off', '{"refresh_token":"[masked]'],
  ['eyJhbGciOi.eyJzdWIiOiIx.c2lnbmF0dXJl\n', '[masked]'],
  ['Internal Server Error', 'Internal Server Error'],
])('masks %s', (text, masked) => expect(maskOAuth(text, new Set())).toBe(masked));

test('any secret goes, and the rest of the JSON or form stays', () => {
  const name = fc.constantFrom(
    'access_token',
    'refresh_token',
    'client_secret',
    'code',
    'code_verifier',
    'client_assertion',
  );
  const property = fc.property(name, fc.string({ minLength: 1, unit: 'grapheme' }), (key, secret) => {
    const [given, wanted] = [secret, '[masked]'].map((value) => ({ scope: 'read', [key]: value, after: 'x' }));
    expect(JSON.parse(maskOAuth(JSON.stringify(given), new Set()))).toEqual(wanted);
    expect(Object.fromEntries(new URLSearchParams(maskOAuth(`${new URLSearchParams(given)}`, new Set())))).toEqual(
      wanted,
    );
  });
  fc.assert(property, { seed: 1 });
});

test('the Bearer challenge is found among others', () => {
  const of = (...values) => bearerChallenge(values.map((value) => ['WWW-Authenticate', value]));
  expect([of(), of('Basic realm="x"'), of('Basic realm="x"', 'bearer scope="a"'), of('Negotiate, Bearer')]).toEqual([
    undefined,
    '',
    'bearer scope="a"',
    'Bearer',
  ]);
});
