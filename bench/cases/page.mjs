import { fillCall, longestTaskDuring, shows, timeInput, withPage } from '../browser.mjs';
import { LOAD_SERVER } from '../contestants.mjs';
import { official, ours } from '../inspectors.mjs';
import { median, takeTurns } from '../measure.mjs';

const both = (rounds, target, work) =>
  takeTurns(rounds, {
    ours: () => withPage(ours, target, (opened) => work(ours, opened)),
    official: () => withPage(official, target, (opened) => work(official, opened)),
  });

export async function launch() {
  const times = await both(15, LOAD_SERVER, async (_inspector, { page, startedAt }) => {
    await shows(page, 'flood');
    return performance.now() - startedAt;
  });
  return [{ name: 'Launch to tools on screen', unit: 'ms', ...times, target: [0.4, 'official'] }];
}

export async function run() {
  const times = await both(3, LOAD_SERVER, async (inspector, { page }) => {
    const runs = [];
    for (let n = 1; n <= 7; n++) {
      runs.push(await timeInput(page, await fillCall(inspector, page, 'echo', 'text', `run ${n}`), `echo: run ${n}`));
      await inspector.backToForm(page);
    }
    return median(runs);
  });
  return [{ name: 'Run to result on screen', unit: 'ms', ...times, target: [0.25, 'official'] }];
}

export async function flood() {
  const tasks = await both(3, LOAD_SERVER, async (inspector, { page }) => {
    const click = await fillCall(inspector, page, 'flood', 'count', 100_000);
    const longest = await longestTaskDuring(page, () => click().then(() => shows(page, 'flood done')));
    if (inspector === ours) {
      await page.getByRole('searchbox', { name: 'Filter the log' }).fill('method:notifications/message');
      await shows(page, '100,000 of');
    }
    return longest;
  });
  return [{ name: '100,000 notifications in the page, all kept: longest task', unit: 'ms', ...tasks, target: [100] }];
}

export async function blob() {
  const waits = [];
  const tasks = await both(3, LOAD_SERVER, async (inspector, { page }) => {
    const click = await fillCall(inspector, page, 'blob', 'megabytes', 50);
    return longestTaskDuring(page, async () => {
      const wait = await timeInput(page, click, 'blob start');
      if (inspector === ours) waits.push(wait);
    });
  });
  return [
    { name: '50 MB result in the page: longest task', unit: 'ms', ...tasks, target: [100] },
    { name: '50 MB result in the page: Run to preview', unit: 'ms', ours: median(waits) },
  ];
}

const searchKey = (timed) =>
  both(3, [...LOAD_SERVER, '--tools', '10000'], async (inspector, { page }) => {
    await shows(page, 'tool_00005');
    await inspector.search(page).focus();
    const times = [];
    for (const key of Array(3).fill(['9', 'Backspace']).flat()) {
      await page.waitForTimeout(1000);
      const time = await timeInput(page, () => page.keyboard.press(key), 'tool_00005', key === 'Backspace');
      if (key === timed) times.push(time);
    }
    return median(times);
  });

export async function search() {
  const shared = { unit: 'ms', target: [0.01, 'official'] };
  return [
    { name: '10,000 tools, a search key that narrows the list', ...shared, ...(await searchKey('9')) },
    { name: '10,000 tools, a search key that brings all back', ...shared, ...(await searchKey('Backspace')) },
  ];
}
