// Where the engines differ from Chromium.
import { expect, test } from 'vitest';
import { targets } from '../../support/index.ts';
import { notesSession, traceText, writeTrace } from '../../support/traces.ts';
import { eventually } from './browser.ts';
import { browser, inEachEngine, inspect, LOG, RESULT } from './suite.ts';

const hasFocus = async (label: string) =>
  browser.run('return arguments[0].matches(":focus")', await browser.field(label));

/** Pastes into a field as a user would: a page may not read the clipboard unasked. */
async function pasted(label: string) {
  await browser.fill(label, '');
  await browser.keys('ctrl+v');
  return () => browser.value(label);
}

inEachEngine((engine) => {
  test('shortcuts reach the page, and the Enter that ends a composition does nothing else', async () => {
    await inspect(targets.load);
    await browser.fill('text', '写');
    await browser.keys('ctrl+Return');
    await eventually(() => browser.text(RESULT)).toContain('echo: 写');

    await browser.keys('ctrl+k');
    await eventually(() => hasFocus('Search for anything')).toBe(true);
    await browser.keys('Escape');
    await eventually(() => hasFocus('text')).toBe(true);

    await browser.press('Connect to another server');
    await browser.fill('Command or URL', 'node ');
    // GTK's own input method composes a character from its code point. The last key shows that Enter was handled.
    await browser.keys('ctrl+shift+u', '4', 'e', '2', 'd', 'Return', 'x');
    await eventually(() => browser.value('Command or URL')).toBe('node 中x');
    expect(await browser.run('return document.querySelectorAll("nav[aria-label=Servers] li").length')).toBe(1);
  });

  test('copies text that it has to fetch first', async () => {
    await inspect(targets.load);
    await browser.fill('text', '复制');
    await browser.press('Run');
    await browser.press('Copy');
    await browser.click('[role=menuitem]', 'As JSON-RPC');
    await browser.find('[role=status]', 'Copied');
    await eventually(await pasted('text')).toContain('"arguments":{"text":"复制"}');

    await browser.press('Show in the log');
    await browser.press('Copy the exact text');
    await browser.find('.lucide-check');
    await eventually(await pasted('text')).toContain('"text":"echo: 复制"');
  });

  test('a text area grows and shrinks with its text, and lists and punctuation look as designed', async () => {
    await inspect(targets.load);
    const area = await browser.field('text');
    const size = () => browser.run('const [area] = arguments; return [area.clientHeight, area.scrollHeight]', area);
    const [oneLine] = await size();
    await browser.run('arguments[0].focus(); document.execCommand("insertText", false, "很长".repeat(30))', area);
    await eventually(async () => {
      const [shown, whole] = await size();
      return shown > oneLine && shown >= whole;
    }).toBe(true);
    await browser.press('Reset');
    await eventually(async () => (await size())[0]).toBe(oneLine);

    const levels = await browser.find('select', 'Levels shown');
    expect(await levels.getCssValue('appearance')).toBe('none');
    const apostropheInEms = await browser.run(() => {
      const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
      context.font = `100px ${getComputedStyle(document.body).fontFamily}`;
      return context.measureText('’').width / 100;
    });
    expect(apostropheInEms).toBeLessThan(0.5);
  });

  // Under its driver, Firefox refuses none.
  test.runIf(engine === 'WebKitGTK')('typing goes on when changes of the address are refused', async () => {
    await inspect(targets.load);
    const isRefused = await browser.run(
      (filter: HTMLInputElement) => {
        try {
          for (let count = 0; count < 2000; count++) history.replaceState(null, '', location.href);
          return false;
        } catch {
          filter.focus();
          return document.execCommand('insertText', false, 'initialize');
        }
      },
      await browser.field('Filter the log'),
    );
    expect(isRefused).toBe(true);
    expect(await browser.value('Filter the log')).toBe('initialize');
    await eventually(() => browser.driver.getCurrentUrl()).toContain('filter=initialize');
  });

  test('a log taller than any element can be shows its end, its middle and its start', async () => {
    // At 22 px a row, this passes Firefox's 17,895,697 px.
    const count = 820_000;
    const lines = Array.from({ length: count }, (_, index) => ({ type: 'stderr', text: `line ${index + 1}` }));
    await inspect(['open', writeTrace(traceText([...notesSession(), ...lines]))]);
    const log = await browser.find(LOG);
    const scrollTo = (part: number) =>
      browser.run('const [log, part] = arguments; log.scrollTop = log.scrollHeight * part', log, part);
    /** The row that is drawn at the bottom edge. */
    const lastRow = () =>
      browser.run((element: Element) => {
        const { left, bottom } = element.getBoundingClientRect();
        return document.elementFromPoint(left + 300, bottom - 5)?.closest('[role=row]')?.textContent ?? '';
      }, log);

    await eventually(() => scrollTo(1).then(lastRow)).toContain(`line ${count}`);
    await scrollTo(0.5);
    await eventually(lastRow).toMatch(/line 4(09|10)\d{3}/);
    await browser.run('arguments[0].focus()', log);
    await browser.keys('Home');
    await eventually(() => browser.text(LOG)).toContain('initialize');
    await browser.keys('End');
    await eventually(lastRow).toContain(`line ${count}`);
  });
});
