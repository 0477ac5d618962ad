import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, targets, tempDir, test } from '../support/page.ts';
import { field } from '../support/page-steps.ts';

const paletteOf = (page) => page.getByRole('dialog', { name: 'Command palette' });
const chosenOf = (page) => paletteOf(page).getByRole('option', { selected: true });

async function command(page, typed, found) {
  await page.keyboard.press('Control+k');
  await page.keyboard.type(typed);
  await expect(chosenOf(page)).toHaveText(found);
  await page.keyboard.press('Enter');
  await expect(paletteOf(page)).toBeHidden();
}

test('reaches entries, saved calls, actions and servers by keyboard', async ({ page, inspect }) => {
  const cwd = tempDir();
  writeFileSync(join(cwd, 'mcp-inspect.json'), '{"version":1,"calls":[{"name":"列出提示","method":"prompts/list"}]}');
  const [node, ...args] = targets.faulty;
  writeFileSync(join(cwd, '.mcp.json'), JSON.stringify({ mcpServers: { wonky: { command: node, args } } }));
  await inspect(targets.demo, { cwd });
  await expect(page.getByRole('option', { name: /^list_tasks/ })).toBeVisible();

  // With no pause: these keys come before the palette's code and lists have loaded.
  await page.keyboard.press('Control+k');
  await page.keyboard.type('create task\n');
  await expect(page.getByRole('heading', { name: 'create_task' })).toBeVisible();
  await field(page, 'title').fill('Why');
  await page.keyboard.type('?');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('resource');
  await expect(
    paletteOf(page)
      .getByRole('option', { name: /resource$/ })
      .first(),
  ).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(field(page, 'title')).toBeFocused();
  await expect(field(page, 'title')).toHaveValue('Why?');

  await command(page, '提示', /saved call$/);
  await expect(page.getByRole('heading', { name: '列出提示' })).toBeVisible();
  await command(page, 'run all', /action$/);
  await expect(page.getByText('1 passed')).toBeVisible();
  await command(page, 'watch', /^Turn watch on/);
  await expect(page.getByRole('switch', { name: 'Watch' })).toBeChecked();
  await command(page, 'theme dark', /^Dark/);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await command(page, 'export trace', /^Export/);
  await expect(page.getByRole('button', { name: 'Save HTML' })).toBeVisible();
  await page.keyboard.press('Escape');

  await command(page, 'set up tap', /^Set up a tap/);
  await expect(page.getByRole('dialog', { name: /tap/i })).toBeVisible();
  await page.keyboard.press('Escape');

  await command(page, 'wonky', /configured server$/);
  await expect(page.getByRole('option', { name: /^echo_request/ })).toBeVisible();
  await command(page, 'demo.js open', /open server$/);
  await expect(page).toHaveTitle(/^task-board/);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Open the command palette');
});

test('searches 10,000 tools, and leaves an input method its keys', async ({ page, inspect, context }) => {
  await inspect([...targets.load, '--tools', '10000']);
  await expect(page.getByRole('tab', { name: 'Tools 10000' })).toBeVisible();
  await page.getByRole('button', { name: 'Command palette' }).click();
  const count = paletteOf(page).getByRole('status');
  await expect(count).toHaveText(/^10,0\d\d found$/);
  expect(await paletteOf(page).getByRole('option').count()).toBeLessThan(40);

  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'jiu jiu', selectionStart: 7, selectionEnd: 7 });
  for (const key of ['ArrowDown', 'Enter'])
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
  await expect(count).toHaveText(/^10,0\d\d found$/);
  await expect(chosenOf(page)).toHaveAttribute('aria-posinset', '1');
  await devtools.send('Input.insertText', { text: '９９９' });
  await expect(chosenOf(page)).toContainText('999');

  await page.keyboard.press('ArrowDown');
  await expect(chosenOf(page)).toHaveAttribute('aria-posinset', '2');
  const [name] = (await chosenOf(page).innerText()).split(/\s/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
});
