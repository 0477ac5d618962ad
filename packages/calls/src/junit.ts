import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { unicodeEscape } from '@mcp-inspect/json';
import type { CallResult } from './expect.ts';
import { thrownLines } from './server-output.ts';

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;' };

/** XML 1.0 cannot hold most control characters or half a surrogate pair, even as entities. */
const xml = (text: string) =>
  text
    .replace(/[<>&"]/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, unicodeEscape);

const seconds = (ms = 0) => (ms / 1000).toFixed(3);

export interface JunitCase {
  name: string;
  durationMs?: number;
  /** What could not be run is an error, because CI treats `skipped` as a success. */
  error?: string;
  failure?: { summary: string; details: string };
  /** Shown by CI with the case, whatever its outcome. */
  output?: string;
}

function testCase(suite: string, { name, durationMs, error, failure, output }: JunitCase): string {
  const opening = `    <testcase name="${xml(name)}" classname="${xml(suite)}" time="${seconds(durationMs)}"`;
  const child = failure
    ? `<failure message="${xml(failure.summary)}">${xml(failure.details)}</failure>`
    : error && `<error message="${xml(error)}"/>`;
  const children = [child, output && `<system-out>${xml(output)}</system-out>`].filter(Boolean).join('\n      ');
  return children ? `${opening}>\n      ${children}\n    </testcase>` : `${opening}/>`;
}

export function junitSuite(suite: string, cases: JunitCase[]): string {
  const count = (key: 'failure' | 'error') => cases.filter((each) => each[key]).length;
  const time = seconds(cases.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0));
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" time="${time}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="mcp-inspect" ${totals}>`,
    `  <testsuite name="${xml(suite)}" ${totals}>`,
    ...cases.map((each) => testCase(suite, each)),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

export const NOT_RUN = msg('junit.not-run', 'Not run.');

type ToText = (text: Translatable) => string;

function caseOfCall(
  { name, status, checks, reason, durationMs, output, thrown }: CallResult,
  toText: ToText,
): JunitCase {
  if (status === 'passed') return { name, durationMs, output };
  if (status === 'skipped') return { name, durationMs, output, error: toText(sentences(NOT_RUN, reason)) };
  const failed = checks.filter(({ passed }) => !passed);
  const summary =
    failed.map(({ what, expected, actual }) =>
      toText(msg('junit.mismatch', '{what}: expected {expected}, got {actual}', { what, expected, actual })),
    )[0] ?? '';
  const details = failed.map(({ what, expected, actual }) =>
    toText(
      msg('junit.mismatch.details', '{what}\n  expected: {expected}\n  actual:   {actual}', { what, expected, actual }),
    ),
  );
  if (thrown) details.push(...thrownLines(thrown));
  return { name, durationMs, output, failure: { summary, details: details.join('\n') } };
}

export const junitReport = (
  suite: string,
  results: CallResult[],
  more: JunitCase[] = [],
  toText: ToText = (text) => text.english,
): string => junitSuite(suite, [...results.map((result) => caseOfCall(result, toText)), ...more]);
