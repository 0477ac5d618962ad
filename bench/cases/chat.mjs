import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { longestTaskDuring, shows, withPage } from '../browser.mjs';
import { LOAD_SERVER } from '../contestants.mjs';
import { ours } from '../inspectors.mjs';
import { takeTurns } from '../measure.mjs';

const CHUNKS = 10_000;
const PIECES = ['## Part', '\n\n', 'Some ', '**bold** ', 'and ', '`code` ', '文字', '.\n\n', '- one\n', '- two\n\n'];

/** Streams Markdown in the Chat Completions format, and pauses for 10 ms after each `burst` chunks. */
async function startModel(burst) {
  const server = createServer(async (request, response) => {
    request.resume();
    if (request.method === 'GET') return response.end('{"data":[{"id":"bench"}]}');
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (let n = 1; n <= CHUNKS; n++) {
      send({ delta: { content: n === CHUNKS ? '\n\n**stream** done' : PIECES[(n - 1) % PIECES.length] } });
      if (n % burst === 0) await sleep(10);
    }
    send({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function longestTask(page, port) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.getByRole('tab', { name: 'Chat' }).click();
  await button('Choose a model').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Provider').selectOption('Another address');
  await dialog.getByLabel('Address', { exact: true }).fill(`http://127.0.0.1:${port}/v1`);
  await dialog.getByLabel('Model name', { exact: true }).fill('bench');
  await page.keyboard.press('Tab');
  await button('Use this model').click();
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill('Write a lot');
  await page.waitForTimeout(500);
  // The last words lose their asterisks only when all the Markdown has been rendered.
  return longestTaskDuring(page, () =>
    button('Send')
      .click()
      .then(() => shows(page, 'stream done')),
  );
}

export async function chat() {
  const rows = [];
  for (const [pace, burst] of Object.entries({ 'over 5 s': 20, 'all at once': CHUNKS })) {
    const server = await startModel(burst);
    const tasks = await takeTurns(3, {
      ours: () => withPage(ours, LOAD_SERVER, ({ page }) => longestTask(page, server.address().port)),
    });
    server.close();
    rows.push({ name: `10,000 chunks from a model, ${pace}: longest task`, unit: 'ms', ...tasks, target: [100] });
  }
  return rows;
}
