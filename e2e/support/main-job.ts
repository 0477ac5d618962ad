import { expect, type Page } from '@playwright/test';
import { openTab, resultOf, runButton, runEntry, statusOf } from './page-steps.ts';

type Step = [name: string, values: Record<string, string>, shows: string];

export interface MainJob {
  firstTool: string;
  tool: Step;
  resource: Step;
  prompt: Step;
  revision: string;
}

/** What a newcomer does with a server that has just been opened. */
export async function doMainJob(page: Page, job: MainJob) {
  await expect(page.getByRole('option', { name: new RegExp(`^${job.firstTool}`), selected: true })).toBeVisible();
  await expect(runButton(page)).toBeEnabled();

  const steps = { Tools: job.tool, Resources: job.resource, Prompts: job.prompt };
  for (const [tab, [name, values, shows]] of Object.entries(steps)) {
    await openTab(page, tab);
    await runEntry(page, name, values);
    await expect(statusOf(page)).toHaveText(/^ok [\d.]+ m?s · [\d.]+ k?B/);
    await expect(resultOf(page)).toContainText(shows);
  }

  await resultOf(page).getByRole('button', { name: 'Show in the log' }).click();
  const log = page.getByRole('region', { name: 'Log', exact: true });
  await log.getByRole('radio', { name: 'Request', exact: true }).check();
  await log.getByRole('radio', { name: /exact/i }).first().check();
  await expect(log).toContainText(`"method":"prompts/get","params":{"name":"${job.prompt[0]}"`);

  await openTab(page, 'Handshake');
  await expect(page.getByRole('tabpanel')).toContainText(job.revision);
  await expect(page.getByRole('tabpanel')).toContainText(job.revision < '2026' ? 'initialize' : 'server/discover');
}
