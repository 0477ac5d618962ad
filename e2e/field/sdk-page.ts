// What every language's lane does in the browser.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { doMainJob } from '../support/main-job.ts';
import { expect, test } from '../support/page.ts';
import { entry } from '../support/page-steps.ts';
import { healthy, type Sdk, startTarget, TRANSPORTS, verdict } from './servers.ts';

export function testInPage(...sdks: Sdk[]) {
  for (const sdk of sdks) {
    for (const transport of TRANSPORTS) {
      test(`${sdk.name} over ${transport} is called from the form`, async ({ page, inspect, own }) => {
        test.slow();
        const { target } = await own(startTarget(sdk, transport));
        const { home } = await inspect(target);
        await entry(page, 'divide').waitFor({ timeout: 60_000 });
        await doMainJob(page, {
          firstTool: 'divide',
          tool: ['divide', { a: '84', b: '2', unit: '个' }, 'Matches outputSchema'],
          resource: ['today', {}, '今天写测试'],
          prompt: ['review', { topic: '探针' }, 'Review 探针.'],
          revision: sdk.revision[transport],
        });
        const [trace] = readdirSync(join(home, 'traces'));
        expect(await verdict([join(home, 'traces', trace)])).toEqual(healthy(sdk));
      });
    }
  }
}
