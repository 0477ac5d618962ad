// Nothing here sends a request, so the presets' addresses are only names.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endpointOf } from '@mcp-inspect/model';
import { beforeEach, expect, test, vi } from 'vitest';
import { StateFolder } from '../state/state-folder.ts';
import { Models, type ModelsOptions } from './models.ts';

const DEEPSEEK = { provider: 'deepseek', model: 'deepseek-chat' };
const GATEWAY = { url: 'https://gateway.example/openai/v1', model: 'small' };
const open = (variables = {}, options?: ModelsOptions) =>
  new Models({ stateFolder: new StateFolder(process), variables }, options);
const path = (name: string) => new StateFolder(process).path(name);

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'models-'));
  cpSync(new URL('../../fixtures/models-v1', import.meta.url), home, { recursive: true });
  vi.stubEnv('MCP_INSPECT_HOME', home);
  return () => rmSync(home, { recursive: true });
});

test('the files of version 1 give the choice and the keys', () => {
  const models = open();
  expect(models.state().choice).toEqual({ ...DEEPSEEK, extraBody: '{"seed": 9007199254740993}' });
  expect(models.recent()[1]).toEqual({ ...GATEWAY, api: 'responses' });
  expect(models.keyFor(DEEPSEEK)).toBe('stored-for-deepseek');
  expect(models.keyFor({ ...GATEWAY, url: `${GATEWAY.url}/` })).toBe('stored-for-gateway');
});

test.each([
  { provider: 'deepseek', url: 'https://elsewhere.example' },
  { provider: 'deepseek', url: 'http://api.deepseek.com' },
  { url: 'https://api.deepseek.com.example' },
  { url: 'https://gateway.example/anthropic/v1' },
  { url: 'https://gateway.example:8443/openai/v1' },
  { provider: 'openai' },
])('no key for another address goes to %j', (choice) => {
  const models = open({ DEEPSEEK_API_KEY: 'from-variable' });
  models.keys.set(endpointOf(DEEPSEEK), 'typed-for-deepseek', false);
  expect(models.keyFor({ ...choice, model: 'any' })).toBeUndefined();
});

test('on the page a typed key beats a stored one, which beats a variable, until both are forgotten', () => {
  const models = open({ DEEPSEEK_API_KEY: 'from-variable' });
  expect(models.keyFor(DEEPSEEK)).toBe('stored-for-deepseek');
  models.keys.set(endpointOf(DEEPSEEK), ' typed-key\r\n', false);
  expect(models.keyFor(DEEPSEEK)).toBe('typed-key');
  models.keys.forget(endpointOf(DEEPSEEK));
  expect(models.keyFor(DEEPSEEK)).toBe('from-variable');
  expect(Object.values(JSON.parse(readFileSync(path('model-keys.json'), 'utf8')).keys)).toEqual(['stored-for-gateway']);
});

test('a command prefers the variable, and takes a stored key only for a preset', () => {
  expect(open({ DEEPSEEK_API_KEY: 'from-variable' }, { isCommand: true }).keyFor(DEEPSEEK)).toBe('from-variable');
  expect(open({}, { isCommand: true }).keyFor(DEEPSEEK)).toBe('stored-for-deepseek');
  expect(open({}, { isCommand: true }).keyFor(GATEWAY)).toBeUndefined();
});

test.each(['', 'two words', 'sk-密钥', 'a\nb', 'k'.repeat(8001)])('text that is no key is refused: %#', (key) => {
  expect(() => open().keys.set(endpointOf(GATEWAY), key, false)).toThrow('cannot be an API key');
});

test.each(['https://me:pass@gateway.example/v1', 'https://gateway.example/v1?key=abc'])('%s is not stored', (url) => {
  expect(() => open().choose({ url, model: 'small' }, true)).toThrow('holds a password or a key');
});

test('a damaged key file is named, and stays as it is', () => {
  writeFileSync(path('model-keys.json'), '{"format":');
  expect(() => open().keys.set(endpointOf(GATEWAY), 'new-key', true)).toThrow(/model-keys\.json is damaged/);
  expect(readFileSync(path('model-keys.json'), 'utf8')).toBe('{"format":');
});

test('a model that is only compared does not replace the page’s choice', () => {
  const models = open();
  for (let count = 0; count < 10; count++) models.choose({ ...GATEWAY, model: `other-${count}` }, false);
  expect(open().state().choice).toMatchObject(DEEPSEEK);
  expect(models.recent()).toHaveLength(8);
  models.choose(GATEWAY, true);
  expect(open().state().choice).toEqual(GATEWAY);
});
