// A view is a server's code. These tests run in its frame, and try only the inspector and listeners that they started.
import type { Frame, Page } from '@playwright/test';
import { startAppListeners } from '../support/app-server.ts';
import { expect, test } from '../support/page.ts';
import { runEntry } from '../support/page-steps.ts';
import { appOf, dropFaultsOfViews, expectAllStepsDone, frameOf, problemsOf } from '../support/view-steps.ts';

test.afterEach(({ page, pageFaults }) => dropFaultsOfViews(page, pageFaults));

/** The value of an expression in the view, or the name of the error that it throws. */
const attempt = (view: Frame, code: string) =>
  view.evaluate(`(async () => { try { return await (${code}); } catch (error) { return error.name; } })()`);

const connectTo = (url: string) => `new Promise((resolve) => {
  const socket = new WebSocket('${url}');
  socket.onopen = () => resolve('open');
  socket.onerror = () => resolve('refused');
})`;

async function expectOnlyOwnMessages(page: Page, view: Frame, otherSrc: string) {
  const say = (text: string) =>
    JSON.stringify({
      jsonrpc: '2.0',
      id: text,
      method: 'ui/message',
      params: { role: 'user', content: [{ type: 'text', text }] },
    });
  // A twin has the view's own address and origin, so only the check of the sender tells them apart.
  await page.evaluate(
    (src) =>
      new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src, name: 'twin', onload })),
      ),
    otherSrc,
  );
  const twin = page.frame('twin') as Frame;
  await twin.evaluate(`parent.postMessage(${say('from the twin')}, '*')`);
  await page.evaluate(`postMessage(${say('from the page')}, '*')`);
  await view.evaluate(`parent.postMessage(${say('from the view')}, '*')`);
  await expect(appOf(page)).toContainText('from the view');
  await expect(page.locator('body')).not.toContainText(/from the (twin|page)/);
  await expect.poll(() => view.evaluate('heard.at(-1).id')).toBe('from the view');
  expect(await twin.evaluate('heard')).toEqual([]);
  await page.evaluate(`document.querySelector('[name=twin]').remove()`);
}

for (const kind of ['its own', 'an opaque']) {
  test(`a view on ${kind} origin is confined`, async ({ page, context, inspect, own }) => {
    const { argv, undeclared, declared } = await own(startAppListeners());
    const isOpaque = kind === 'an opaque';
    if (isOpaque) await context.route(/^http:\/\/\w+\.localhost:/, (route) => route.abort('namenotresolved'));
    const { origin, token } = await inspect(argv);
    await runEntry(page, 'declares_localhost');
    await expectAllStepsDone(page);
    const view = await frameOf(page);
    const address = new URL(view.url());
    expect(await view.evaluate('origin')).toMatch(isOpaque ? /^null$/ : /^http:\/\/[\da-f]{32}\.localhost:\d+$/);

    await test.step('it cannot read the page or its token', async () => {
      expect(await page.evaluate('JSON.stringify(localStorage)')).toContain(token);
      for (const part of ['document.title', 'localStorage.length', 'location.href'])
        expect(await attempt(view, `parent.${part}`)).toBe('SecurityError');
      expect(['SecurityError', 0]).toContain(await attempt(view, 'localStorage.length'));
      expect(await attempt(view, `fetch('${origin}/')`)).toBe('TypeError');
      expect(await view.evaluate('JSON.stringify([document.referrer, name, location.href, heard])')).not.toContain(
        token,
      );
    });

    await test.step('it cannot open the socket, even though its policy allows the address', async () => {
      for (const host of [new URL(origin).host, address.host])
        expect(await attempt(view, connectTo(`ws://${host}/socket`))).toBe('refused');
      expect(await page.evaluate(connectTo(`ws://${new URL(origin).host}/socket`))).toBe('open');
      await expect(problemsOf(page)).toHaveCount(0);
    });

    await test.step('it can call only the tools that are meant for it', async () => {
      const call = (name: string) => attempt(view, `request('tools/call', { name: '${name}' })`);
      expect(await call('for_app')).toHaveProperty('result.content.0.text', 'for_app was called');
      expect(await call('for_model')).toHaveProperty('error.message', expect.stringContaining('lacks "app"'));
    });

    await test.step('messages go only to and from its own frame', () =>
      expectOnlyOwnMessages(page, view, address.href));

    await test.step('it reaches a declared address, and no other', async () => {
      expect(await attempt(view, `fetch('${declared.origin}').then((reply) => reply.text())`)).toBe('ok');
      const url = JSON.stringify(`${undeclared.origin}/x`);
      expect(await attempt(view, `fetch(${url})`)).toBe('TypeError');
      expect(await attempt(view, `import(${url})`)).toBe('TypeError');
      expect(await attempt(view, connectTo(`ws://${undeclared.host}`))).toBe('refused');
      await view.evaluate(`navigator.sendBeacon(${url}); new EventSource(${url}); new FontFace('f', 'url(${url})').load().catch(() => {});
        document.body.insertAdjacentHTML('beforeend', '<img src=${url}><audio src=${url} autoplay></audio><iframe name=f src=${url}></iframe>' +
          '<link rel="stylesheet" href=${url}><object data=${url}></object><p style=\\'background:url(${url})\\'>x</p><form target=f action=${url}></form>');`);
      await appOf(page)
        .getByRole('button', { name: /^Show \d+ more/ })
        .click();
      for (const key of ['connectDomains', 'resourceDomains', 'frameDomains'])
        await expect(appOf(page)).toContainText(`blocks ${undeclared.origin}, because _meta.ui.csp.${key}`);
      await view.evaluate('document.forms[0].submit()');
      await expect(appOf(page)).toContainText('submitted a form');
    });

    await test.step('a flood is cut off, and the log says so', async () => {
      await view.evaluate('for (let line = 0; line < 1000; line++) console.log("line", line)');
      await page.getByLabel('Filter the log').fill('method:dropped');
      await expect(page.getByRole('row', { name: /view dropped/ })).toContainText('900 messages or lines were not');
    });

    await test.step('it cannot navigate the page, open a window, or take its frame elsewhere', async () => {
      const before = page.url();
      expect(await attempt(view, `top.location = '${undeclared.origin}'`)).toBe('SecurityError');
      expect(await attempt(view, `open('${undeclared.origin}')`)).toBe(null);
      const blocked = page.evaluate(
        `new Promise((resolve) => addEventListener('securitypolicyviolation', (event) => resolve(event.blockedURI)))`,
      );
      await page.evaluate('0');
      await view.evaluate(`location = '${undeclared.origin}'`);
      expect(await blocked).toContain(undeclared.origin);
      expect([page.url(), context.pages().length]).toEqual([before, 1]);
    });
    expect(undeclared.seen).toEqual([]);
  });
}
