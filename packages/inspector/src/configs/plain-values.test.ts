import { expect, test } from 'vitest';
import { maskSecretsOnly } from './plain-values.ts';

const kept = (pair: string) => {
  const [, name, value] = /(.*?)=(.*)/.exec(pair);
  return maskSecretsOnly({ command: 'x', args: [], env: { [name]: value } }).env[name] === value;
};

test.each([
  'LOG_LEVEL=debug',
  'PORT=8000',
  'REGION=us-east-1',
  'DATA=C:\\我的 文件\\a.db',
  'API=http://localhost:8000/v1',
  'EMPTY=',
])('%s is kept', (pair) => expect(kept(pair)).toBe(true));

test.each([
  'API_KEY=abc',
  'DB_PASS=sunshine',
  'GH=ghp_a1B2c3D4e5F6g7H8',
  'DB=postgres://me:word@h/db',
  'DB=Server=x;Password=y',
  'URL=https://h/services/T0A1B2C3/x9Y8z7W6',
  'ID=550e8400-e29b-41d4-a716-446655440000',
])('%s is masked', (pair) => expect(kept(pair)).toBe(false));
