import { readdirSync } from 'node:fs';
import { findLanguageWith } from '@mcp-inspect/i18n/translate';
import { expect, test } from 'vitest';

/** These never run for another terminal. */
const OWN_PROCESS = /^(main|official|tap|language|session[\\/]run-remote|commands[\\/](page|tap))\b|\.test\.ts$/;

test('no module translates as it loads, which would fix the language of every later caller of a session', async () => {
  const files = readdirSync(new URL('.', import.meta.url), { recursive: true, encoding: 'utf8' });
  const translating = new Set<string>();
  for (const file of files.filter((each) => each.endsWith('.ts') && !OWN_PROCESS.test(each))) {
    findLanguageWith(() => void translating.add(file));
    await import(new URL(file, import.meta.url).href);
  }
  expect([...translating]).toEqual([]);
}, 120_000);
