import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { folderWith } from '../support/folders.ts';
import { answering } from '../support/mock-http.ts';
import { expect, runCli, startHttpDemo, targets, test } from '../support/page.ts';
import { button, chips, entry, expectAccessible, region } from '../support/page-steps.ts';

const [node, faulty] = targets.faulty as [string, string];
const server = `import(${JSON.stringify(pathToFileURL(faulty).href)});`;
const failure = (page) => region(page, 'Connection failure');
const steps = (page) => page.getByRole('list', { name: 'Connection steps' }).getByRole('listitem');

/** A Python that lacks `mcp`, beside a virtual environment that has it. */
const wrongPython = () =>
  folderWith({
    python: `#!/bin/sh\necho "Traceback <b>x</b>" >&2\necho "ModuleNotFoundError: No module named 'mcp'" >&2\nexit 1\n`,
    '.venv/bin/python': `#!/bin/sh\nexec "${node}" "${faulty}"\n`,
  });

test('shows the steps, the cause and the line that matters, and fixes it in one click', async ({ page, inspect }) => {
  await inspect(['./python'], { cwd: wrongPython() });
  await expect(failure(page).getByRole('alert')).toHaveText('Python cannot find the module mcp.');
  await expect(steps(page)).toHaveText([
    'Resolve: done',
    'Start: failed',
    'Negotiate: not reached',
    'List: not reached',
  ]);
  await expect(failure(page).locator('mark')).toHaveText("ModuleNotFoundError: No module named 'mcp'");
  await expect(failure(page)).toContainText('Traceback <b>x</b>');
  await expectAccessible(page);
  await failure(page).getByRole('button', { name: 'Show in the log' }).click();
  await expect(page.getByRole('row', { selected: true })).toContainText('ModuleNotFoundError');

  await button(page, 'Use .venv/bin/python').click();
  await expect(entry(page, 'ok')).toBeVisible();
  await page.getByRole('tab', { name: /^Findings/ }).click();
  await expect(page.getByText('1 finding not seen since the last restart')).toBeVisible();
});

test('an opened trace gives the same diagnosis, with nothing to click', async ({ page, inspect }) => {
  const trace = join(folderWith({}), 'failed.jsonl');
  await runCli(['list', '--trace', trace, '--', './python'], { cwd: wrongPython() });
  await inspect(['open', trace]);
  await expect(failure(page)).toContainText(/cannot find the module mcp.*virtual environment nearby/);
  await expect(failure(page).getByRole('button', { name: /Use|Retry/ })).toHaveCount(0);
});

test('one fix leads to the next, and secrets outlive them', async ({ page, inspect }) => {
  const cwd = folderWith({ 'my server.js': `if (process.env.API_KEY === 's3cret') ${server}` });
  await inspect(['-e', 'API_KEY=s3cret', '--cwd', 'missing', 'node "my server.js"'], { cwd });
  await button(page, 'Start without that folder').click();
  await button(page, 'Split into command and arguments').click();
  await expect(entry(page, 'ok')).toBeVisible();
});

const ONE_CLICK: [string[], RegExp][] = [
  [['server.js'], /^Run it with node/],
  [['--cwd', 'other', node, 'server.js'], /^Start in /],
  [['--protocol', '2025-06-18', ...targets.faulty, '--revision', '2025-03-26'], /^Negotiate the revision/],
];
for (const [args, name] of ONE_CLICK) {
  test(`connects after ${name.source}`, async ({ page, inspect }) => {
    await inspect(args, { cwd: folderWith({ 'server.js': server, 'other/file': '' }) });
    await page.getByRole('button', { name }).click();
    await expect(entry(page, 'ok')).toBeVisible();
  });
}

test('corrects the scheme, then the path', async ({ page, inspect, own }) => {
  const { host } = new URL((await own(startHttpDemo())).url);
  await inspect([`https://${host}/`]);
  await expect(steps(page).filter({ hasText: 'failed' })).toHaveText('TLS: failed');
  await button(page, 'Use http://').click();
  await button(page, 'Connect to /mcp').click();
  await expect(entry(page, 'list_tasks')).toBeVisible();
});

test('uses the command that does exist, then sets the encoding that Python needs', async ({ page, inspect }) => {
  const fails = `echo "UnicodeDecodeError: 'gbk' codec can't decode byte 0xad" >&2; exit 1`;
  const bin = folderWith({ python3: `#!/bin/sh\n[ "$PYTHONUTF8" = 1 ] && exec "${node}" "${faulty}"\n${fails}\n` });
  await inspect(['-e', `PATH=${bin}`, 'python']);
  await button(page, 'Use python3').click();
  await button(page, 'Set PYTHONUTF8=1').click();
  await expect(entry(page, 'ok')).toBeVisible();
});

test('adds the scheme to a bare address', async ({ page, inspect, own }) => {
  const { url } = await own(startHttpDemo());
  await inspect([url.replace('http://', '')]);
  await button(page, `Connect to ${url}`).click();
  await expect(entry(page, 'list_tasks')).toBeVisible();
});

test('detects the transport that was pinned wrongly', async ({ page, inspect, own }) => {
  await inspect(['--transport', 'sse', (await own(startHttpDemo())).url]);
  await button(page, 'Detect the transport').click();
  await expect(entry(page, 'list_tasks')).toBeVisible();
});

test('corrects a path that holds a secret, without showing it', async ({ page, inspect, own }) => {
  const demo = new URL((await own(startHttpDemo())).url);
  const { host } = await own(
    answering(({ url }, reply) =>
      reply.writeHead(url === '/SECRET-path/mcp' ? 307 : 404, { location: demo.href }).end(),
    ),
  );
  const cwd = folderWith({ 'a.json': JSON.stringify({ url: `http://${host}/\${MY_TOKEN}` }) });
  await inspect(['--config', 'a.json', '--server', 'a'], { cwd, env: { MY_TOKEN: 'SECRET-path' } });
  await button(page, 'Connect to /[masked]/mcp').click();
  await expect(entry(page, 'list_tasks')).toBeVisible();
});

test('runs a server that speaks HTTP, over restarts, and ends it at a disconnect', async ({ page, inspect }) => {
  await inspect([...targets.demo, '--http', '0']);
  await page.getByRole('button', { name: /^Start it and connect to http/ }).click();
  await expect(entry(page, 'list_tasks')).toBeVisible();
  await button(page, 'Restart').click();
  await page.getByRole('region', { name: 'Log' }).getByRole('searchbox').fill('kind:process');
  const processRows = page.getByRole('row').filter({ hasText: /Started|The process/ });
  await expect(processRows).toHaveCount(5);
  await expect(chips(page)).toHaveText(/^connected.*http/);
  await button(page, 'Disconnect').click();
  await expect(processRows).toHaveCount(6);
});

test('a slow address shows the step under way, and can be cancelled', async ({ page, inspect, own }) => {
  await inspect([`http://${(await own(answering(() => {}))).host}/mcp`]);
  await expect(steps(page).filter({ hasText: 'under way' })).toHaveText('Reach: under way');
  await button(page, 'Cancel').click();
  await expect(chips(page)).toContainText('disconnected');
});
