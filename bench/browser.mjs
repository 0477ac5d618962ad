import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/browser.mjs';
import { CAP_MS, capped, startNode } from './measure.mjs';

// The official Inspector loads web fonts; with no names to resolve, it fails at once and does not wait.
const OFFLINE = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

function watchTasks() {
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
}

function printedLink({ child, closed }, pattern) {
  return new Promise((resolve, reject) => {
    let output = '';
    child.stdout.on('data', (chunk) => {
      output += chunk;
      if (pattern.test(output)) resolve(pattern.exec(output)[0]);
    });
    closed.then(([code]) => reject(new Error(`exit ${code}`)));
  });
}

/** Opens a browser, then starts the inspector and loads its page. `startedAt` is when the inspector was spawned. */
export async function withPage(inspector, target, work, { cap = capped, prepare } = {}) {
  const args = [OFFLINE, '--disable-gpu', '--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(2 * CAP_MS);
  await page.addInitScript(watchTasks);
  await prepare?.(page);
  const startedAt = performance.now();
  const running = startNode(inspector.args(target), inspector.env);
  const open = async () => {
    await page.goto(await printedLink(running, inspector.link), { waitUntil: 'commit' });
    await inspector.showTools(page);
    return work({ page, startedAt, running });
  };
  try {
    return await cap(open());
  } finally {
    await Promise.all([running.stop(), browser.close()]);
  }
}

export const shows = (page, text) =>
  page.waitForFunction((wanted) => document.body?.textContent.includes(wanted), text, { polling: 'raf' });

/** From the key or click that `act` makes until the frame in which `text` has appeared, or gone, is drawn. */
export async function timeInput(page, act, text, appears = true) {
  await page.evaluate(
    ([text, appears]) => {
      window.timing = new Promise((resolve) => {
        let start;
        const begin = (event) => {
          start ??= event.timeStamp;
        };
        for (const type of ['keydown', 'pointerup']) addEventListener(type, begin, { capture: true, once: true });
        const observer = new MutationObserver(() => {
          if (document.body.textContent.includes(text) !== appears) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    },
    [text, appears],
  );
  await act();
  return page.evaluate(() => window.timing);
}

/** The longest main-thread task during `work` and the second after it. The browser reports none under 50 ms. */
export async function longestTaskDuring(page, work) {
  await page.evaluate('window.longestTask = 0');
  await work();
  await page.waitForTimeout(1000);
  return page.evaluate(() => window.longestTask);
}

/** Fills a tool's form, and returns what clicks Run. */
export async function fillCall(inspector, page, tool, field, value) {
  await inspector.choose(page, tool);
  await inspector.field(page, field).fill(String(value));
  // As a person would, let the form settle before the click.
  await page.waitForTimeout(500);
  return () => inspector.run(page).click();
}
