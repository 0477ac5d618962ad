import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, homeAt } from '../support/folders.ts';
import { runCli, tempDir } from '../support/index.ts';
import { expect, targets, test } from '../support/page.ts';
import { chooseForServer, expectAccessible } from '../support/page-steps.ts';

const [command, faulty] = targets.faulty;
const line = (page) => page.getByLabel('Command or URL');
const connect = (page) => page.getByRole('button', { name: 'Connect', exact: true }).click();
const another = (page) => page.getByRole('button', { name: 'Connect to another server' }).click();
const connected = (page) => page.getByRole('button', { name: /^connected/ });
const recents = (page) => page.getByRole('region', { name: 'Recent' });

test('a command that serves HTTP is kept by an edit, and by its recent entry', async ({ page, inspect }) => {
  await inspect([...targets.demo, '--http', '0']);
  await page.getByRole('button', { name: /^Start it and connect to http/ }).click();
  await expect(connected(page)).toBeVisible();
  await chooseForServer(page, 'Edit and reconnect');
  await expect(line(page)).toHaveValue(/--http 0$/);
  await connect(page);
  await expect(line(page)).toBeHidden();
  await expect(connected(page)).toHaveText(/http/);
  await another(page);
  await expect(line(page)).toHaveValue('');
  await recents(page)
    .getByRole('button', { name: /--http 0/ })
    .click();
  await expect(connected(page)).toHaveCount(2);
});

test('a pasted or dropped config asks for its values, starts, and is then forgotten', async ({ page, inspect }) => {
  await inspect([], { env: homeAt(tempDir()) });
  const entry = { command, args: [faulty], env: { LOGIN: '${MY_API_KEY}' } };
  await line(page).fill(JSON.stringify({ mcpServers: { pasted: entry } }));
  await page.getByRole('button', { name: /^pasted/ }).click();
  await page.getByLabel('MY_API_KEY').fill('sunshine');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(connected(page)).toHaveText(/pasted/);
  await chooseForServer(page, 'Copy as a config entry');
  await expect(page.getByRole('region', { name: 'Entry' })).toContainText('"LOGIN": "[masked]"');
  await page.keyboard.press('Escape');

  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'claude_desktop_config.json'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    `// mine\n${JSON.stringify({ mcpServers: { dropped: { command, args: [faulty] } } })}`,
  );
  const dropped = page.getByRole('region', { name: 'Dropped file' });
  await expect(dropped).toContainText('Claude Desktop does not allow this');
  await expect(line(page)).toHaveValue('');
  await dropped.getByRole('button', { name: /^dropped/ }).click();
  await expect(connected(page)).toHaveCount(2);
  await another(page);
  await expect(line(page)).toBeVisible();
  await expect(dropped).toBeHidden();
});

test('recents and a copied entry keep the folder and plain values, and the entry starts anywhere', async ({
  page,
  inspect,
}) => {
  const cwd = folderWith({ 'sub dir/mysrv/index.js': `import(${JSON.stringify(faulty)});` });
  const released = { target: { command: 'old', args: [], env: {}, cwd: 'elsewhere' }, usedAt: '2026-12-01T00:00:00Z' };
  const home = folderWith({ 'recents.json': { format: 'mcp-inspect-recents', version: 1, recents: [released] } });
  await inspect([], { cwd, home, env: homeAt(tempDir()) });
  await recents(page)
    .getByRole('button', { name: /check the folder/ })
    .click();
  await expect(page.getByLabel('Working folder')).toHaveValue('elsewhere');

  await line(page).fill(`LOG_LEVEL=debug API_KEY=sunshine ${command} mysrv`);
  await page.getByLabel('Working folder').fill('sub dir');
  await connect(page);
  await expect(connected(page)).toBeVisible();
  const folder = join(cwd, 'sub dir');
  const env = { LOG_LEVEL: 'debug', API_KEY: '[masked]' };
  expect(JSON.parse(readFileSync(join(home, 'recents.json'), 'utf8')).recents).toMatchObject([
    { target: { cwd: folder, env } },
    released,
  ]);

  await chooseForServer(page, 'Copy as a config entry');
  const entry = page.getByRole('region', { name: 'Entry' });
  await expect(entry).toContainText(/"LOG_LEVEL": "debug",\s+"API_KEY": "\[masked\]"/);
  await page.getByLabel('Include the secrets').check();
  await expect(entry).toContainText('sunshine');
  await expectAccessible(page);
  const elsewhere = folderWith({ 'claude_desktop_config.json': await entry.textContent() });
  const flags = ['--config', 'claude_desktop_config.json', '--as-desktop', '--json'];
  const { stdout } = await runCli(['call', 'environment', ...flags], { cwd: elsewhere });
  expect(JSON.parse(JSON.parse(stdout).content[0].text)).toMatchObject({
    cwd: folder,
    env: { ...env, API_KEY: 'sunshine' },
  });
});

test('a token and a client secret are hidden until revealed', async ({ page, inspect }) => {
  await inspect([], { env: homeAt(tempDir()) });
  await line(page).fill('http://127.0.0.1:1/mcp');
  await page.getByText('Sign-in and certificates').click();
  await page.getByRole('button', { name: 'Show the value' }).first().click();
  await expect(page.getByLabel('Bearer token')).toHaveAttribute('type', 'text');
  await expect(page.getByLabel('Client secret')).toHaveAttribute('type', 'password');
});
