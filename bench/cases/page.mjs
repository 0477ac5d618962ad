import { fillCall, longestTaskDuring, shows, timeInput, withPage } from '../browser.mjs';
import { LOAD_SERVER, OURS } from '../contestants.mjs';
import { official, ours, staticPage } from '../inspectors.mjs';
import { median, takeTurns, timeCommand } from '../measure.mjs';

const ONE_FRAME_LATER = [16.7, 'over floor'];

/** A contestant for each page, which does `work` in a new browser. */
const inPages = (pages, target, work) =>
  Object.fromEntries(
    Object.entries(pages).map(([name, each]) => [name, () => withPage(each, target, (opened) => work(each, opened))]),
  );

const both = (rounds, target, work) => takeTurns(rounds, inPages({ ours, official }, target, work));
const withFloor = (rounds, target, work) =>
  takeTurns(rounds, inPages({ ours, floor: staticPage, official }, target, work));

export async function launch() {
  const times = await both(15, LOAD_SERVER, async (_inspector, { page, startedAt }) => {
    await shows(page, 'flood');
    return performance.now() - startedAt;
  });
  return [{ name: 'Launch to tools on screen', unit: 'ms', ...times, target: [0.35, 'official'] }];
}

export async function run() {
  const times = await withFloor(3, LOAD_SERVER, async (inspector, { page }) => {
    const runs = [];
    for (let n = 1; n <= 7; n++) {
      runs.push(await timeInput(page, await fillCall(inspector, page, 'echo', 'text', `run ${n}`), `echo: run ${n}`));
      await inspector.backToForm(page);
    }
    return median(runs);
  });
  return [{ name: 'Run to result on screen', unit: 'ms', ...times, target: ONE_FRAME_LATER }];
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
  const command = [OURS.cli, 'call', 'blob', '--args', '{"megabytes":50}', '--json', '--', ...LOAD_SERVER];
  const { headless, ...tasks } = await takeTurns(5, {
    ...inPages({ ours, official }, LOAD_SERVER, async (inspector, { page }) => {
      const click = await fillCall(inspector, page, 'blob', 'megabytes', 50);
      return longestTaskDuring(page, async () => {
        const wait = await timeInput(page, click, 'blob start');
        if (inspector === ours) waits.push(wait);
      });
    }),
    headless: () => timeCommand(command, 'blob end'),
  });
  const times = { ours: tasks.ours instanceof Error ? tasks.ours : median(waits), floor: headless };
  return [
    { name: '50 MB result in the page: longest task', unit: 'ms', ...tasks, target: [100] },
    { name: '50 MB result in the page: Run to preview', unit: 'ms', ...times, target: [1.5, 'floor'] },
  ];
}

const searchKey = (timed) =>
  withFloor(3, [...LOAD_SERVER, '--tools', '10000'], async (inspector, { page }) => {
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
  const shared = { unit: 'ms', target: ONE_FRAME_LATER };
  return [
    { name: '10,000 tools, a search key that narrows the list', ...shared, ...(await searchKey('9')) },
    { name: '10,000 tools, a search key that brings all back', ...shared, ...(await searchKey('Backspace')) },
  ];
}
