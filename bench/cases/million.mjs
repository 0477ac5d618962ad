import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fillCall, shows, withPage } from '../browser.mjs';
import { LOAD_SERVER, OURS } from '../contestants.mjs';
import { ours } from '../inspectors.mjs';

const UNCAPPED = { cap: (work) => work };
const opener = { ...ours, args: ([path]) => [OURS.cli, 'open', '--no-open', '--port', '0', path] };

/** Linux only. */
const peakMemory = ({ pid }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

async function scrollToMiddle(page, count) {
  await page.getByRole('treegrid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight / 2));
  const showsLineNear = (middle) =>
    [...document.querySelectorAll('[role=gridcell]')].some(
      ({ textContent }) => Math.abs(/flood line (\d+)/.exec(textContent)?.[1] - middle) < 100,
    );
  await page.waitForFunction(showsLineNear, count / 2);
}

async function timeSearch(page, line) {
  const started = performance.now();
  await page.getByRole('searchbox', { name: 'Filter the log' }).fill(`"${line}"`);
  await shows(page, line);
  return performance.now() - started;
}

/** Times `load`, then scrolls to the middle and filters for one row, sampling the page's heap all the while. */
async function measure({ page, running }, count, load) {
  const devtools = await page.context().newCDPSession(page);
  let heap = 0;
  const sample = async () => {
    heap = Math.max(heap, (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
  };
  const sampler = setInterval(sample, 200);
  try {
    const time = await load();
    await scrollToMiddle(page, count);
    const filter = await timeSearch(page, `flood line ${count - 1234}`);
    await sample();
    return { time, filter, heap, memory: peakMemory(running.child) };
  } finally {
    clearInterval(sampler);
  }
}

async function liveThenFromFile(count) {
  let traces;
  const flood = async (opened) => {
    const { page, running } = opened;
    traces = join(running.home, 'traces');
    const click = await fillCall(ours, page, 'flood', 'count', count);
    return measure(opened, count, async () => {
      const started = performance.now();
      await click();
      await shows(page, 'flood done');
      return performance.now() - started;
    });
  };
  const reopen = (opened) =>
    measure(opened, count, async () => {
      await shows(opened.page, `flood line ${count}`);
      return performance.now() - opened.startedAt;
    });
  const live = await withPage(ours, LOAD_SERVER, flood, UNCAPPED);
  const trace = readdirSync(traces).find((name) => name.endsWith('.jsonl'));
  return { live, 'from a file': await withPage(opener, [join(traces, trace)], reopen, UNCAPPED) };
}

export async function million() {
  const tenth = await liveThenFromFile(100_000);
  return Object.entries(await liveThenFromFile(1_000_000)).flatMap(([source, { time, filter, heap, memory }]) => {
    const row = (what, unit, value, target) => ({
      name: `1,000,000 events ${source}: ${what}`,
      unit,
      ours: value,
      target,
    });
    return [
      row('time', 'ms', time),
      row('time over that of 100,000', '×', time / tenth[source].time, [12]),
      row('text search', 'ms', filter),
      row("proxy's peak memory", 'MB', memory, [300]),
      row("page's peak heap", 'MB', heap, [150]),
    ];
  });
}
