// One browser for each engine and file. A page error or a request that leaves loopback fails the test.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { inRepo, startInspector, tempDir } from '../../support/index.ts';
import { owned } from '../../support/vitest.ts';
import { type Browser, startBrowser } from './browser.ts';
import { ENGINES, type EngineName } from './engines.ts';

export const RESULT = 'section[aria-label=Result]';
export const LOG = '[role=treegrid]';

/** The browser of the tests that are running. */
export let browser: Browser;

export function inEachEngine(defineTests: (engine: EngineName) => void): void {
  describe.each(Object.keys(ENGINES) as EngineName[])('%s', { timeout: 600_000 }, (engine) => {
    beforeAll(async () => {
      browser = await startBrowser(engine);
      await browser.resize(1024, 800);
    }, 180_000);
    afterAll(() => browser?.stop());

    afterEach(async ({ task }) => {
      if (task.result?.state === 'fail') await saveScreenshot(`${engine} ${task.name}`);
      const faults = await browser.takeFaults();
      await browser.open('about:blank');
      expect(faults, 'page errors and CSP violations').toEqual([]);
      expect([...new Set(browser.outsideRequests.splice(0))].join(), 'requests that left loopback').toBe('');
    }, 180_000);
    defineTests(engine);
  });
}

async function saveScreenshot(name: string) {
  mkdirSync(inRepo('test-results'), { recursive: true });
  const file = join(inRepo('test-results'), `${name.replace(/\W+/g, '-')}.png`);
  writeFileSync(file, await browser.driver.takeScreenshot(), 'base64');
}

/** Starts the binary with these arguments, and opens its link. */
export async function inspect(args: readonly string[], cwd = tempDir()) {
  const inspector = await owned(startInspector(args, { cwd }));
  await browser.open(inspector.link);
  return inspector;
}
