import { attachToNode, listeningOn, PAUSED_SERVER, stayPaused, withShortTimeout } from '../support/debuggers.ts';
import { freePort } from '../support/events.ts';
import { expect, test } from '../support/page.ts';
import { button, expectAccessible, field, region, resultOf, runEntry, statusOf } from '../support/page-steps.ts';

test('a call waits at a breakpoint in a real debugger, and its timeout can be changed or removed', async ({
  page,
  inspect,
}) => {
  const port = await freePort();
  await inspect(withShortTimeout([process.execPath, `--inspect-brk=127.0.0.1:${port}`, PAUSED_SERVER]));
  await expect(page.getByText(`Node listens for a debugger on port ${port}.`)).toContainText('Calls do not time out.');
  await button(page, 'How to attach').click();
  await expect(page.getByRole('dialog')).toContainText(new RegExp(`"port": ${port}.*chrome://inspect`, 's'));
  await expectAccessible(page, '[role=dialog]');
  await page.keyboard.press('Escape');

  const [url = ''] = listeningOn(port).exec((await region(page, 'Log').textContent()) ?? '') ?? [];
  const node = await attachToNode(url);
  node.resume();
  await expect(page.getByText('A debugger is attached to Node.')).toBeVisible();
  await runEntry(page, 'add', { a: '2', b: '40' });
  await node.paused();
  await expect(resultOf(page)).toContainText('No timeout.');
  await stayPaused();
  await page.reload();
  await expect(resultOf(page).getByRole('timer')).not.toHaveText(/^0:0[01]$/);

  await button(page, 'Client settings').click();
  await field(page, 'Timeout in seconds').fill('soon');
  await expect(button(page, 'Save')).toBeDisabled();
  await field(page, 'Timeout in seconds').fill('600');
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Your timeout of 600 s still applies')).toBeVisible();
  await expect(resultOf(page)).toContainText(/Times out in (600|5\d\d) s/);
  await button(page, 'Keep waiting').click();
  await expect(resultOf(page)).toContainText('No timeout.');
  node.detach();
  await expect(statusOf(page)).toContainText('ok');
  await expect(resultOf(page)).toContainText('42');
  await expect(page.getByText('A debugger has detached')).toBeVisible();
});
