// Takes the README's pictures of the demo, in both themes. Run `npm run build` first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import UPNG from 'upng-js';
import { findBrowser } from './browser.mjs';
import { root } from './steps.mjs';

const MAX_BYTES = 200_000;
const CALLS = [
  ['list_tasks', {}],
  ['search_board', { query: 'docs' }],
  ['status_report', {}],
  ['complete_task', { id: '999' }],
  ['focus_timer', { seconds: '0.3' }],
  ['export_board', {}],
  ['list_tasks', { tag: 'web', limit: '5' }],
  ['create_task', { title: 'Write the release notes', priority: 'high', due: '2027-01-15' }],
];

async function readLink(output) {
  for await (const line of createInterface(output)) {
    const link = /http:\S+token=\S+/.exec(line);
    if (link) return link[0];
  }
  throw new Error('mcp-inspect ended without printing its link.');
}

async function run(page, tool, fields) {
  await page.getByRole('option', { name: new RegExp(`^${tool} `) }).click();
  const form = page.getByRole('region', { name: 'Selected tool' });
  for (const [name, value] of Object.entries(fields)) {
    const field = form.getByLabel(name, { exact: true });
    const isSelect = await field.evaluate(({ tagName }) => tagName === 'SELECT');
    await (isSelect ? field.selectOption({ label: value }) : field.fill(value));
  }
  await form.getByRole('button', { name: 'Run', exact: true }).click();
  await page
    .getByRole('region', { name: 'Result' })
    .getByText(/ tokens?$/)
    .waitFor();
}

/** 256 colours look the same, at a third of the size. */
function withPalette(png) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

async function photograph(page) {
  await page.evaluate(() => {
    const { style } = document.documentElement;
    style.setProperty('--font-sans', `Inter, ${getComputedStyle(document.body).fontFamily}`);
  });
  for (const [tool, fields] of CALLS) await run(page, tool, fields);
  await page.getByRole('button', { name: 'Show in the log' }).click();
  await page.getByRole('region', { name: 'Log' }).getByText('structuredContent').waitFor();
  await page.mouse.move(720, 22);
  if ((await page.locator('body').innerText()).includes(root)) throw new Error('The page shows a local path.');

  mkdirSync(join(root, 'docs/images'), { recursive: true });
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const picture = withPalette(await page.screenshot());
    const file = `docs/images/page-${colorScheme}.png`;
    if (picture.length > MAX_BYTES) throw new Error(`${file} would take ${picture.length} bytes.`);
    writeFileSync(join(root, file), picture);
    console.log(`${file}: ${picture.length} bytes`);
  }
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-lcd-text'] });
const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-'));
const inspector = spawn(process.execPath, [join(root, 'dist/cli.js'), '--demo', '--no-open', '--port', '0'], {
  cwd: home,
  env: { ...process.env, MCP_INSPECT_HOME: home, NO_COLOR: '1' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(inspector, 'exit');
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(await readLink(inspector.stdout));
  await photograph(page);
} finally {
  inspector.kill();
  await Promise.all([ended, browser.close()]);
  rmSync(home, { recursive: true, force: true });
}
