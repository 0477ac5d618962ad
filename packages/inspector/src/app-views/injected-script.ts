import { APP_LIMITS, REPORT_METHOD } from '@mcp-inspect/apps';

/** A timer ends each second, so one long loop cannot queue more than this for the page. */
const LINES_PER_SECOND = 100;

/**
 * The official SDK catches what a handler such as `ontoolresult` throws, and by default tells nobody. Its `catch` has
 * this text, in versions 1 and 2. So `catch` is watched, only while a notification of the host is being dispatched.
 */
const SDK_CATCH = 'Uncaught error in notification handler';

/**
 * Runs in the view before its own code, and reports what no header can: the console, errors, failed loads, and what
 * the sandbox silently ignores.
 * The view can forge or silence these reports, so they are evidence and never grant anything. It has no comments and
 * ends every statement, because it is joined into one line.
 */
const source = (pageOrigin: string) => `(() => {
  const host = parent;
  const later = setTimeout.bind(window);
  const send = (params) => host.postMessage({ jsonrpc: '2.0', method: '${REPORT_METHOD}', params }, ${JSON.stringify(pageOrigin)});
  const counts = {};
  const report = (kind, describe) => {
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (counts[kind] === 1) later(() => {
      if (counts[kind] > ${LINES_PER_SECOND}) send({ kind: 'dropped', count: counts[kind] - ${LINES_PER_SECOND} });
      counts[kind] = 0;
    }, 1000);
    if (counts[kind] <= ${LINES_PER_SECOND}) send({ kind, ...describe() });
  };
  const show = (value) => {
    try {
      if (value instanceof Error) return String(value.stack).startsWith(String(value)) ? value.stack : value + '\\n' + value.stack;
      return typeof value === 'object' && !(value instanceof Node) ? JSON.stringify(value) : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };
  const line = (values) => ({ text: values.map(show).join(' ').slice(0, ${APP_LIMITS.reportLength + 1}) });
  for (const level of ['log', 'info', 'warn', 'error', 'debug']) {
    const original = console[level];
    console[level] = (...values) => {
      report('console', () => ({ level, ...line(values) }));
      original.apply(console, values);
    };
  }
  addEventListener('error', (event) => {
    const { target, error, message, filename, lineno } = event;
    if (target !== window) report('load-error', () => ({ tag: target.localName, url: String(target.currentSrc || target.src || target.href).slice(0, 2000) }));
    else report('error', () => line([(error ? show(error) : message) + '\\n(' + filename + ':' + lineno + ')']));
  }, true);
  addEventListener('unhandledrejection', ({ reason }) => report('error', () => line([reason])));
  const promises = Promise.prototype;
  addEventListener('message', ({ source, data }) => {
    if (source !== host || !data?.method) return;
    const plain = promises.catch.plain ?? promises.catch;
    promises.catch = Object.assign(function (handler) {
      if (String(handler).includes('${SDK_CATCH}')) plain.call(this, (error) => report('error', () => ({ method: data.method, ...line([error]) })));
      return plain.call(this, handler);
    }, { plain });
    later(() => { promises.catch = plain; });
  });
  const sandboxed = (feature) => report('sandboxed', () => ({ feature }));
  for (const name of ['alert', 'confirm', 'prompt', 'open']) {
    const original = window[name];
    window[name] = (...values) => {
      const result = original.apply(window, values);
      if (!result) sandboxed(name === 'open' ? 'window' : 'dialog');
      return result;
    };
  }
  addEventListener('click', (event) => {
    const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement && each.href);
    const feature = link?.hasAttribute('download') ? 'download' : link?.target === '_blank' && 'window';
    if (feature) later(() => event.defaultPrevented || sandboxed(feature));
  }, true);
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.isConnected && this.hasAttribute('download')) sandboxed('download');
    click.call(this);
  };
  addEventListener('DOMContentLoaded', () => send({ kind: 'loaded' }), { once: true });
  window.navigation?.addEventListener('navigate', ({ destination, navigationType, downloadRequest }) => {
    if (!destination.sameDocument && navigationType !== 'reload' && downloadRequest === null) report('navigated', () => ({ url: destination.url }));
  });
  document.currentScript.remove();
  send({ kind: 'started' });
})();`;

const DOCTYPE = /^\s*(?:<!--(?:(?!-->)[\s\S])*-->\s*)*<!doctype[^>]*>/i;
const DOCTYPE_WITHIN = 10_000;

/** Adds no line, so that line numbers stay true, and follows the doctype, so that the page stays in standards mode. */
export function injectScript(html: string, pageOrigin: string): string {
  const text = html.replace(/^\uFEFF/, '');
  const at = DOCTYPE.exec(text.slice(0, DOCTYPE_WITHIN))?.[0].length ?? 0;
  return `${text.slice(0, at)}<script>${source(pageOrigin).replace(/\n */g, ' ')}</script>${text.slice(at)}`;
}
