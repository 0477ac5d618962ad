// Takes the README's pictures of the demo, in both languages and both themes. Run `npm run build` first.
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
const EDITIONS = [
  {
    language: 'en',
    name: 'page',
    title: 'Write the release notes',
    labels: { form: 'Selected tool', run: 'Run', result: 'Result', showInLog: 'Show in the log', log: 'Log' },
  },
  {
    language: 'zh-CN',
    name: 'page-zh-CN',
    title: '编写发布说明',
    labels: { form: '所选工具', run: '运行', result: '结果', showInLog: '在日志中显示', log: '日志' },
  },
];
const CALLS = [
  ['list_tasks', {}],
  ['search_board', { query: 'docs' }],
  ['status_report', {}],
  ['complete_task', { id: '999' }],
  ['focus_timer', { seconds: '0.3' }],
  ['export_board', {}],
  ['list_tasks', { tag: 'web', limit: '5' }],
];

async function readLink(output) {
  for await (const line of createInterface(output)) {
    const link = /http:\S+token=\S+/.exec(line);
    if (link) return link[0];
  }
  throw new Error('mcp-inspect ended without printing its link.');
}

async function run(page, labels, tool, fields) {
  await page.getByRole('option', { name: new RegExp(`^${tool} `) }).click();
  const form = page.getByRole('region', { name: labels.form });
  for (const [name, value] of Object.entries(fields)) {
    const field = form.getByLabel(name, { exact: true });
    const isSelect = await field.evaluate(({ tagName }) => tagName === 'SELECT');
    await (isSelect ? field.selectOption({ label: value }) : field.fill(value));
  }
  await form.getByRole('button', { name: labels.run, exact: true }).click();
  await page
    .getByRole('region', { name: labels.result })
    .getByText(/ tokens?$/)
    .waitFor();
}

/** 256 colours look the same, at a third of the size. */
function withPalette(png) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

async function photograph(page, { name, title, labels }) {
  await page.evaluate(() => {
    const { style } = document.documentElement;
    style.setProperty('--font-sans', `Inter, ${getComputedStyle(document.body).fontFamily}`);
  });
  for (const [tool, fields] of CALLS) await run(page, labels, tool, fields);
  await run(page, labels, 'create_task', { title, priority: 'high', due: '2027-01-15' });
  await page.getByRole('button', { name: labels.showInLog }).click();
  await page.getByRole('region', { name: labels.log }).getByText('structuredContent').waitFor();
  await page.mouse.move(720, 22);
  if ((await page.locator('body').innerText()).includes(root)) throw new Error('The page shows a local path.');

  mkdirSync(join(root, 'docs/images'), { recursive: true });
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const picture = withPalette(await page.screenshot());
    const file = `docs/images/${name}-${colorScheme}.png`;
    if (picture.length > MAX_BYTES) throw new Error(`${file} would take ${picture.length} bytes.`);
    writeFileSync(join(root, file), picture);
    console.log(`${file}: ${picture.length} bytes`);
  }
}

/** Each edition gets a new demo, so that both show the same board. */
async function photographDemo(browser, edition) {
  const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-'));
  const args = ['--lang', edition.language, '--demo', '--no-open', '--port', '0'];
  const inspector = spawn(process.execPath, [join(root, 'dist/cli.js'), ...args], {
    cwd: home,
    env: { ...process.env, MCP_INSPECT_HOME: home, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(inspector, 'exit');
  try {
    const page = await browser.newPage({ locale: edition.language, viewport: { width: 1440, height: 900 } });
    await page.goto(await readLink(inspector.stdout));
    await photograph(page, edition);
    await page.close();
  } finally {
    inspector.kill();
    await ended;
    rmSync(home, { recursive: true, force: true });
  }
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-lcd-text'] });
try {
  for (const edition of EDITIONS) await photographDemo(browser, edition);
} finally {
  await browser.close();
}
