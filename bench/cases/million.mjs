import { execFileSync } from 'node:child_process';
import { fillCall, shows, timeInput, withPage } from '../browser.mjs';
import { LOAD_SERVER, OURS } from '../contestants.mjs';
import { ours } from '../inspectors.mjs';
import { capped, peakMemory, takeTurns, traceIn } from '../measure.mjs';

const SEARCHES = 5;
const UNCAPPED = { cap: (work) => work };
const opener = { ...ours, args: ([path]) => [OURS.cli, 'open', '--no-open', '--port', '0', path] };

async function scrollToMiddle(page, count) {
  await page.getByRole('treegrid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight / 2));
  const showsLineNear = (middle) =>
    [...document.querySelectorAll('[role=gridcell]')].some(
      ({ textContent }) => Math.abs(/flood line (\d+)/.exec(textContent)?.[1] - middle) < 100,
    );
  await page.waitForFunction(showsLineNear, count / 2);
}

/** From pasting a filter until the log shows `text`. */
async function timeFilter(page, filter, text) {
  const box = page.getByRole('searchbox', { name: 'Filter the log' });
  await box.fill('kind:process');
  await page.waitForFunction(() => !document.body.textContent.includes('notifications/message'));
  await box.selectText();
  // Inserting text presses no key, and a key starts the clock.
  const paste = () => page.keyboard.press('Shift').then(() => page.keyboard.insertText(filter));
  return capped(timeInput(page, paste, text));
}

function timeGrep(phrase, trace) {
  const started = performance.now();
  execFileSync('grep', ['-ci', phrase, trace]);
  return performance.now() - started;
}

/** Each search is new, because the proxy keeps the results of the last few. */
function timeSearches(page, count, trace) {
  let [line, letters] = [count - 1234, 0];
  return takeTurns(SEARCHES, {
    search: () => timeFilter(page, `"flood line ${--line}"`, `flood line ${line}`),
    grep: () => timeGrep(`flood line ${line}`, trace),
    firstRows: () => timeFilter(page, 'notifications'.slice(letters++), 'notifications/message'),
  });
}

/** Times `load`, then scrolls to the middle and searches, sampling the page's heap all the while. */
async function measure({ page, running }, count, home, load) {
  const devtools = await page.context().newCDPSession(page);
  let heap = 0;
  const sample = async () => {
    heap = Math.max(heap, (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
  };
  const sampler = setInterval(sample, 200);
  try {
    const time = await load();
    await scrollToMiddle(page, count);
    const searches = await timeSearches(page, count, traceIn(home));
    await sample();
    return { time, ...searches, heap, memory: peakMemory(running.child) };
  } finally {
    clearInterval(sampler);
  }
}

async function liveThenFromFile(count) {
  let home;
  const flood = async (opened) => {
    const { page, running } = opened;
    home = running.home;
    const click = await fillCall(ours, page, 'flood', 'count', count);
    return measure(opened, count, home, async () => {
      const started = performance.now();
      await click();
      await shows(page, 'flood done');
      return performance.now() - started;
    });
  };
  const reopen = (opened) =>
    measure(opened, count, home, async () => {
      await shows(opened.page, `flood line ${count}`);
      return performance.now() - opened.startedAt;
    });
  const live = await withPage(ours, LOAD_SERVER, flood, UNCAPPED);
  return { live, 'from a file': await withPage(opener, [traceIn(home)], reopen, UNCAPPED) };
}

export async function million() {
  const tenth = await liveThenFromFile(100_000);
  return Object.entries(await liveThenFromFile(1_000_000)).flatMap(([source, measured]) => {
    const { time, search, grep, firstRows, heap, memory } = measured;
    const row = (what, unit, value, target) => ({
      name: `1,000,000 events ${source}: ${what}`,
      unit,
      ours: value,
      target,
    });
    return [
      row('time', 'ms', time),
      row('time over that of 100,000', '×', time / tenth[source].time, [12]),
      { ...row('text search', 'ms', search, [3, 'floor']), floor: grep },
      row('first rows of a word that is in every event', 'ms', firstRows, [100]),
      row("proxy's peak memory", 'MB', memory, [250]),
      row("page's peak heap", 'MB', heap, [150]),
    ];
  });
}
