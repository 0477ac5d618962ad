import { unicodeEscape } from '@mcp-inspect/json';
import type { CallResult } from './expect.ts';

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;' };

/** XML 1.0 cannot hold most control characters or half a surrogate pair, even as entities. */
const xml = (text: string) =>
  text
    .replace(/[<>&"]/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, unicodeEscape);

const seconds = (ms = 0) => (ms / 1000).toFixed(3);

function testCase(suite: string, { name, status, checks, reason, durationMs }: CallResult): string {
  const opening = `    <testcase name="${xml(name)}" classname="${xml(suite)}" time="${seconds(durationMs)}"`;
  if (status === 'passed') return `${opening}/>`;
  const failed = checks.filter(({ passed }) => !passed);
  const summary =
    failed.map(({ what, expected, actual }) => `${what}: expected ${expected.english}, got ${actual.english}`)[0] ?? '';
  const details = failed.map(
    ({ what, expected, actual }) => `${what}\n  expected: ${expected.english}\n  actual:   ${actual.english}`,
  );
  // A call that could not be sent is reported as an error, because CI treats `skipped` as a success.
  const child =
    status === 'skipped'
      ? `<error message="${xml(`Not run. ${reason?.english ?? ''}`)}"/>`
      : `<failure message="${xml(summary)}">${xml(details.join('\n'))}</failure>`;
  return `${opening}>\n      ${child}\n    </testcase>`;
}

export function junitReport(suite: string, results: CallResult[]): string {
  const count = (status: string) => results.filter((result) => result.status === status).length;
  const time = seconds(results.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0));
  const totals = `tests="${results.length}" failures="${count('failed')}" errors="${count('skipped')}" time="${time}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="mcp-inspect" ${totals}>`,
    `  <testsuite name="${xml(suite)}" ${totals}>`,
    ...results.map((result) => testCase(suite, result)),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
