// What a user does in a browser, over WebDriver. Every step waits until it can be taken.
import { expect, vi } from 'vitest';
import { runProcess } from '../../support/index.ts';
import { type EngineName, Key, startEngine } from './engines.ts';

const PATIENCE = { timeout: 120_000, interval: 250 };

export const eventually = <Value>(read: () => Promise<Value> | Value) => expect.poll(read, PATIENCE);

/** Runs in the page: the first visible match whose label, or else a line of whose text, is `name`. */
function findInPage(selector: string, name: string | null) {
  const namesOf = (element: HTMLInputElement) =>
    [element, ...(element.labels ?? [])].flatMap((each) => [
      each.ariaLabel,
      ...[each, ...each.querySelectorAll('*')].flatMap((part) => [...part.childNodes].map((node) => node.nodeValue)),
    ]);
  return [...document.querySelectorAll<HTMLInputElement>(selector)].find(
    (each) =>
      each.checkVisibility() && !each.disabled && (!name || namesOf(each).some((text) => text?.trim() === name)),
  );
}

/** Runs in the page. WebKitGTK's driver cannot run a script before the page's own, so this starts at the load event. */
function watchFaults() {
  const faults: string[] = [];
  Object.assign(window, { faults });
  addEventListener('error', ({ message, filename }) => faults.push(`${message} in ${filename}`));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(`Unhandled: ${reason}`));
  addEventListener('securitypolicyviolation', (event) => faults.push(`CSP blocked ${event.blockedURI}`));
}

export async function startBrowser(name: EngineName) {
  const engine = await startEngine(name);
  const { driver } = engine;
  const retry = <Value>(step: () => Promise<Value>) => vi.waitFor(step, PATIENCE);

  async function locate(selector: string, label?: string) {
    const element = await driver.executeScript(findInPage, selector, label ?? null);
    if (!element) throw new Error(`The page has no ${selector} ${label ?? ''}`);
    return element;
  }

  const faults: string[] = [];
  async function collectFaults() {
    await driver.switchTo().defaultContent();
    faults.push(...(await driver.executeScript('return window.faults?.splice(0) ?? []')));
  }
  async function navigate(go: () => Promise<void>) {
    await collectFaults();
    await go();
    await driver.executeScript(watchFaults);
  }

  const browser = {
    ...engine,
    open: (url: string) => navigate(() => driver.get(url)),
    reload: () => navigate(() => driver.navigate().refresh()),
    /** Uncaught errors and CSP violations since the last call. */
    takeFaults: () => collectFaults().then(() => faults.splice(0)),
    find: (selector: string, label?: string) => retry(() => locate(selector, label)),
    click: (selector: string, label?: string) => retry(async () => (await locate(selector, label)).click()),
    press: (label: string) => browser.click('button', label),
    openTab: (label: string) => browser.click('[role=tab]', label),
    /** A function or a script's body, run in the current frame. A promise is waited for. */
    run: (script: string | ((...args: never[]) => unknown), ...args: unknown[]) =>
      driver.executeScript(script, ...args),
    text: (selector: string): Promise<string> =>
      browser.run('return document.querySelector(arguments[0])?.innerText ?? ""', selector),
    field: (label: string) => browser.find('input, textarea', label),
    value: async (label: string) => browser.run('return arguments[0].value', await browser.field(label)),

    async fill(label: string, text: string) {
      const field = await browser.field(label);
      await browser.run('arguments[0].focus(); arguments[0].select()', field);
      await field.sendKeys(text || Key.BACK_SPACE);
    },

    async choose(tool: string) {
      await browser.fill('Filter tools', tool);
      await browser.click('[role=option]', tool);
    },

    /** Keys from the display. Unlike WebDriver's, they pass through the input method and the browser's shortcuts. */
    async keys(...names: string[]) {
      // With no window manager, the window under the pointer gets the keys.
      const pressed = await runProcess(['xdotool', 'mousemove', '700', '20', 'key', ...names], { env: engine.env });
      expect(pressed).toMatchObject({ code: 0 });
    },

    async resize(width: number, height: number) {
      await driver.manage().window().setRect({ x: 0, y: 0, width, height });
      await retry(async () => expect(await browser.run('return innerWidth')).toBe(width));
    },
  };
  return browser;
}

export type Browser = Awaited<ReturnType<typeof startBrowser>>;
