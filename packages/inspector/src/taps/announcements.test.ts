import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAnnouncement } from './announcements.ts';

const fixture = readFileSync(new URL('../../fixtures/tap-v1.json', import.meta.url), 'utf8');

test('reads version 1, names a newer one, and waits for one that is not whole', () => {
  expect(parseAnnouncement(fixture)).toMatchObject({ control: { port: 40000, token: 'example' }, problem: undefined });
  expect(parseAnnouncement(fixture.replace('"version":1', '"version":2'))?.problem?.english).toContain(
    'newer mcp-inspect',
  );
  expect(parseAnnouncement(fixture.slice(0, 100))).toBeUndefined();
  expect(parseAnnouncement(fixture.replace('40000', '"x"'))).toBeUndefined();
});
