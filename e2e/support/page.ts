import { test as base, expect } from '@playwright/test';
import { type CliOptions, type Inspector, startInspector } from './cli.ts';
import { skipTestsWith } from './posix.ts';

export * from './index.ts';
export { expect };

skipTestsWith((reason) => base.skip(true, reason));

interface Fixtures {
  /** Starts the binary with these arguments and opens its link in `page`. It is stopped after the test. */
  inspect(args?: readonly string[], options?: CliOptions): Promise<Inspector>;
  /** Stops a server after the test: `const { url } = await own(startEverything('sse'))`. */
  own<T extends { stop(): Promise<unknown> }>(starting: Promise<T>): Promise<T>;
  /** Uncaught errors and CSP violations, from every tab. Any left at the end fail the test. */
  pageFaults: string[];
}

export const test = base.extend<Fixtures>({
  pageFaults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on('weberror', (fault) => faults.push(fault.error().stack ?? fault.error().message));
      await context.exposeFunction('reportCspViolation', (violation: string) => faults.push(violation));
      await context.addInitScript(`addEventListener('securitypolicyviolation', (event) =>
        reportCspViolation('CSP ' + event.violatedDirective + ' blocked ' + event.blockedURI + ' in ' + event.sourceFile))`);
      await use(faults);
      expect(faults, 'page errors and CSP violations').toEqual([]);
    },
    { auto: true },
  ],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  own: async ({}, use) => {
    const started: Promise<{ stop(): Promise<unknown> }>[] = [];
    await use((starting) => {
      started.push(starting);
      return starting;
    });
    await Promise.allSettled(started.map(async (starting) => (await starting).stop()));
  },

  inspect: async ({ page, own }, use) => {
    await use(async (args, options) => {
      const inspector = await own(startInspector(args, options));
      await page.goto(inspector.link);
      return inspector;
    });
  },
});
