import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, homeAt } from '../support/folders.ts';
import { expect, targets, test } from '../support/page.ts';
import { chooseForServer, expectAccessible, resultOf, runEntry } from '../support/page-steps.ts';

const [command, faulty] = targets.faulty;

test('lists the servers of the project and of the hosts, shows no secret, and starts one at a click', async ({
  page,
  inspect,
}) => {
  const marker = {
    command,
    args: ['-e', 'fs.writeFileSync("started", "")', '--', '--api-key', 'SECRET-arg', '${TOKEN:-SECRET-default}/a.js'],
  };
  const cwd = folderWith({
    '.mcp.json': {
      mcpServers: {
        marker,
        team: {
          type: 'http',
          url: 'http://127.0.0.1:1/?token=SECRET-url',
          headers: { 'X-Id': 'SECRET-header' },
          headersHelper: 'touch started',
        },
      },
    },
    '.vscode/mcp.json': {
      inputs: [{ id: 'login', description: 'Your login', password: true }],
      servers: { 任务: { command, args: [faulty, '${input:login}'], env: { PLAIN: 'SECRET-env' } } },
    },
  });
  const home = folderWith({
    '.cursor/mcp.json': '{ "mcpServers": { "a": { "env": {\n"KEY": "SECRET-broken" "B": 1 } } } }',
    '.codeium/windsurf/mcp_config.json': {
      mcpServers: {
        old: { command: 'python', args: ['s.py'], disabled: true },
        unfinished: {},
        one: { command: 'node s.js --token SECRET-command' },
      },
    },
    '.claude.json': { oauthAccount: 'SECRET-account', projects: {} },
  });
  const before = readFileSync(join(cwd, '.vscode/mcp.json'));
  let received = '';
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      received += payload;
    }),
  );
  await inspect([], { cwd, env: homeAt(home) });

  const hosts = page.getByRole('region', { name: 'In your hosts' });
  await expect(hosts).toContainText('Line 2, column 24: This is not valid JSON: comma expected');
  await expect(hosts).toContainText('"s.py" is a relative path');
  await expect(hosts.getByRole('button', { name: 'unfinished' })).toBeDisabled();
  const project = page.getByRole('region', { name: 'In this project' });
  await expect(project).toContainText('does not run the command in "headersHelper"');
  await project.getByRole('button', { name: /^任务/ }).click();
  await expect(page.getByLabel('Your login')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type('SECRET-input\n');
  await expect(page.getByRole('button', { name: /^connected 任务/ })).toBeVisible();
  await page.getByRole('button', { name: 'Connect to another server' }).click();
  await hosts.getByRole('button', { name: /^one/ }).click();
  await expect(page.getByRole('button', { name: /^failed one/ })).toBeVisible();
  await expect(page.getByRole('tabpanel')).toContainText('node s.js');

  expect(received).toContain('[masked]');
  expect(received.match(/.{0,80}SECRET.{0,20}/g)).toBeNull();
  expect(existsSync(join(cwd, 'started'))).toBe(false);
  expect(readFileSync(join(cwd, '.vscode/mcp.json'))).toEqual(before);
});

test('takes a pasted fragment, starts it as a desktop host would, and copies it for another host', async ({
  page,
  inspect,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const cwd = folderWith({ 'server.mjs': `await import(${JSON.stringify(faulty)});` });
  await inspect([], { cwd });
  const line = page.getByLabel('Command or URL');
  await line.fill('"mine": { "command": node }');
  await expect(page.getByText('Line 1, column 22: This is not valid JSON: invalid symbol')).toBeVisible();
  await line.fill(`"mine": ${JSON.stringify({ command, args: ['server.mjs'], env: { KEY: 'value' } })},`);
  await page.getByRole('button', { name: 'Start mine as a desktop host would' }).click();
  await expect(page.getByRole('button', { name: /^failed mine as desktop/ })).toBeVisible();
  await expect(page.getByRole('tabpanel')).toContainText("'/server.mjs'");

  await chooseForServer(page, 'Start as the terminal would');
  await runEntry(page, 'environment');
  await expect(resultOf(page)).toContainText(cwd);

  await chooseForServer(page, 'Copy as a config entry');
  await page.getByLabel('Host', { exact: true }).selectOption('OpenCode');
  await expect(page.getByRole('dialog')).toContainText('Fill in the variable KEY');
  await page.getByRole('button', { name: 'Copy entry' }).click();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual({
    mcp: {
      mine: { type: 'local', command: [command, join(cwd, 'server.mjs')], environment: { KEY: '[masked]' }, cwd },
    },
  });
  await expectAccessible(page);
});

test('--config without --server lists that file first', async ({ page, inspect }) => {
  const cwd = folderWith({ 'mine.toml': `[mcp_servers.only]\ncommand = '${command}'\nargs = ['${faulty}']` });
  await inspect(['--config', 'mine.toml'], { cwd });
  await page.getByRole('region', { name: 'From --config' }).getByRole('button', { name: /^only/ }).click();
  await expect(page.getByRole('button', { name: /^connected only/ })).toBeVisible();
});
