import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/folders.ts';
import { targets } from '../../support/index.ts';
import { startMock } from '../../support/mock-http.ts';
import { owned } from '../../support/vitest.ts';
import { eventually } from './browser.ts';
import { Key } from './engines.ts';
import { browser, inEachEngine, inspect, LOG, RESULT } from './suite.ts';

/** The value of an expression in the current frame, or the name of the error that it throws. */
const attempt = (code: string) =>
  browser.run(`return (async () => { try { return await (${code}); } catch (error) { return error.name; } })()`);

/** A listener that answers any origin, so that only a policy can stop a request. */
const startListener = () =>
  owned(startMock((_, response) => response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end('ok')));

inEachEngine(() => {
  test('connects, calls a tool in Chinese, keeps a draft, and exports a page that opens from a file', async () => {
    const inspector = await inspect([]);
    await browser.fill('Command or URL', targets.demo.map((word) => `"${word}"`).join(' ') + Key.ENTER);
    await browser.choose('create_task');
    await browser.fill('title', '写文档');
    await browser.press('Run');
    await eventually(() => browser.text(RESULT)).toMatch(/Matches outputSchema.*title:\s*"写文档"/s);
    await eventually(() => browser.text(LOG)).toMatch(/tools\/call\s*create_task\s*\{"title":"写文档"\}/);
    await browser.press('Show in the log');
    await browser.click('label', 'Exact text');
    await eventually(() => browser.text('[data-log-pane]')).toContain('"jsonrpc":"2.0"');
    await browser.press('Close the detail');

    await browser.fill('title', '还没发送');
    await eventually(() => browser.text('[aria-label="Request preview"]')).toContain('还没发送');
    await browser.reload();
    await eventually(() => browser.value('title')).toBe('还没发送');
    await browser.click('label', 'JSON');
    await eventually(() => browser.text('.cm-content')).toContain('"title": "还没发送"');

    await browser.press('Export');
    await browser.press('Save HTML');
    const file = join(browser.downloads, 'task-board-trace.html');
    await eventually(() => existsSync(file) && readFileSync(file, 'utf8').trimEnd().endsWith('</html>')).toBe(true);
    await inspector.stop();
    await browser.open(pathToFileURL(file).href);
    await browser.choose('create_task');
    await eventually(() => browser.text(RESULT)).toMatch(/title:\s*"写文档"/);
    await browser.fill('Filter the log', '写文档 method:tools/call');
    await eventually(() => browser.text(LOG)).toMatch(/^(?!.*tools\/list).*create_task/s);
    await browser.openTab('Handshake');
    await eventually(() => browser.text('[role=tabpanel]')).toContain('server/discover');
  });

  test('a failed start shows its cause', async () => {
    await inspect([process.execPath, 'server.mjs'], folderWith({ 'server.mjs': "import 'left-out';" }));
    const failure = '[aria-label="Connection failure"]';
    await eventually(() => browser.text(`${failure} [role=alert]`)).toMatch(/cannot find .*left-out/);
    expect(await browser.text(`${failure} mark`)).toContain('ERR_MODULE_NOT_FOUND');
  });

  test('a view runs on an origin of its own, calls a tool, and is confined', async () => {
    const listener = await startListener();
    const { origin, token } = await inspect(['--demo']);
    await browser.choose('show_board');
    await browser.press('Run');
    await eventually(() => browser.run('return document.querySelectorAll(`[aria-label$=": done"]`).length')).toBe(6);
    const frame = await browser.find('iframe');
    await browser.driver.switchTo().frame(frame);
    await eventually(() => browser.text('#count')).toBe('1 of 8 done');
    await browser.click('#open input');
    await eventually(() => browser.text('#count')).toBe('2 of 8 done');

    expect(await attempt('origin')).toMatch(/^http:\/\/[\da-f]{32}\.localhost:\d+$/);
    for (const part of ['document.title', 'localStorage.length', 'location.href'])
      expect(await attempt(`parent.${part}`)).toBe('SecurityError');
    expect(await attempt('JSON.stringify([document.referrer, name, location.href])')).not.toContain(token);
    for (const address of [origin, listener.origin]) expect(await attempt(`fetch('${address}/')`)).toBe('TypeError');
    await browser.driver.switchTo().defaultContent();
    await eventually(() => browser.text('[aria-label=App]')).toContain(`blocks ${listener.origin}`);
    expect(listener.seen).toEqual([]);

    // The browser itself can reach the listener.
    await browser.open(`${listener.origin}/`);
    expect(await browser.text('body')).toBe('ok');
  });

  test('these tests notice a page error and a CSP violation', async () => {
    const headers = { 'Content-Type': 'text/html', 'Content-Security-Policy': 'img-src data:' };
    const html = `<link rel="icon" href="data:,"><img><button onclick="document.images[0].src = '/x.png'; JSON.parse('{')">Fail</button>`;
    const { origin } = await owned(startMock((_, response) => response.writeHead(200, headers).end(html)));
    await browser.open(`${origin}/`);
    await browser.press('Fail');
    const faults: string[] = [];
    await eventually(async () => {
      faults.push(...(await browser.takeFaults()));
      return faults.sort().join();
    }).toMatch(/CSP blocked \S+x\.png.*SyntaxError/);
  });
});
