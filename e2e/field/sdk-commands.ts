// What the languages' lanes share on the command line.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../support/check.ts';
import { inRepo, runCli } from '../support/index.ts';
import { owned } from '../support/vitest.ts';
import { healthy, type Sdk, startTarget, TRANSPORTS, verdict } from './servers.ts';

export const divide = (b: number, target: string[], ...flags: string[]) =>
  runCli(['call', 'divide', 'a=84', `b=${b}`, ...flags, '--', ...target]);

/** How a diagnosis names the line of a lane's file that holds this code. */
export function lineOf(file: string, code: string): string {
  const lines = readFileSync(inRepo('e2e/field', file), 'utf8').split('\n');
  return `${basename(file)}, line ${lines.findIndex((line) => line.includes(code)) + 1}\``;
}

export function testHealthy(...sdks: Sdk[]) {
  for (const sdk of sdks) {
    test.each(TRANSPORTS)(`${sdk.name} over %s passes check`, async (transport) => {
      const { target } = await owned(startTarget(sdk, transport));
      expect(await verdict(['--', ...target])).toEqual(healthy(sdk));
    });
  }
}

/** Only our own words are searched: the server's stack trace has the error too. */
export function testCrashAtStart(sdk: Sdk, ...expected: string[]) {
  test(`a crash of ${sdk.name} at its start is named`, async () => {
    const { code, said } = await check(['--', ...sdk.argv('crash')]);
    expect(code).toBe(4);
    for (const words of expected) expect(said('server-exited')).toContain(words);
  });
}

export function testStrayPrint(sdk: Sdk, advice: string) {
  test(`a stray print of ${sdk.name} is named, with advice in its language`, async () => {
    const { stdout, stderr } = await divide(2, sdk.argv('print'));
    expect(stdout).toContain('42');
    const [, message, fix] = /^error stdout-noise\n(.*)\n(.*)/m.exec(stderr) ?? [];
    expect(message, stderr).toContain('"dividing 84"');
    expect(fix).toContain(advice);
  });
}

export function testOriginAdvice(sdk: Sdk, advice: string) {
  test(`${sdk.name} accepts any Origin, until our advice is followed`, async () => {
    const anyOrigin = async (...words: string[]) => {
      const { target } = await owned(startTarget(sdk, 'http', ...words));
      const { code, said } = await check(['--', ...target]);
      expect(code).toBe(0);
      return said('any-origin');
    };
    expect(await anyOrigin()).toContain(advice);
    expect(await anyOrigin('origin')).toBe('');
  });
}
