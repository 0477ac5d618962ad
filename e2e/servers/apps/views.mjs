// One view for each tool of apps-server.mjs. A new fault is a new entry.

const BRIDGE = `
  const heard = [];
  const waiting = new Map();
  const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const request = (method, params) => new Promise((resolve) => {
    waiting.set(waiting.size + 1, resolve);
    send({ id: waiting.size, method, params });
  });
  addEventListener('message', ({ data }) => {
    heard.push(data);
    if (!data.method) waiting.get(data.id)?.(data);
    else if (data.id) send({ id: data.id, result: {} });
  });
  async function connect() {
    await request('ui/initialize', { appInfo: { name: 'test', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' });
    send({ method: 'ui/notifications/initialized' });
    send({ method: 'ui/notifications/size-changed', params: { height: document.documentElement.offsetHeight } });
  }`;

const page = (script, body = '<h1>A view</h1>') =>
  `<!doctype html><html lang="en"><title>A view</title>${body}<script>${BRIDGE}</script><script>${script}</script></html>`;

/** `undeclared` and `declared` are the origins of listeners that the test started. */
export const viewsFor = ({ undeclared, declared }) => ({
  healthy: {
    html: page('try { new Function(""); } catch {} connect();', '<base href="/"><h1>A view</h1>'),
    ui: { csp: { connectDomains: [declared] } },
  },
  declares_localhost: {
    html: page('connect()'),
    ui: { csp: { connectDomains: [declared, 'http://localhost:*', 'ws://localhost:*', 'ws://*.localhost:*'] } },
  },
  never_connects: { html: page('') },
  zero_height: { html: page('connect()', '<body style="margin:0"><h1 style="position:absolute">A view</h1>') },
  blocked_script: {
    html: page('library.start(); connect()', `<script src="${undeclared}/library.js"></script>`),
    ui: { csp: { connectDomains: [undeclared], resourceDomains: [declared] } },
  },
  needs_eval: { html: page('new Function("return 6 * 7")(); connect()') },
  wrong_type: { html: page('connect()'), mimeType: 'text/html' },
  not_bundled: { html: '<!doctype html><div id="root"></div><script type="module" src="/assets/index.js"></script>' },
  throws: { html: page('console.warn("about to fail", { password: "hunter2-hunter2" });\nsettings.load(); connect()') },
  // It catches what its handler throws, in the way and with the words of the official SDK.
  hides_error: {
    html: page(
      `addEventListener('message', ({ data }) => data.method === 'ui/notifications/tool-result' && Promise.resolve()
      .then(() => data.params.structuredContent.rows)
      .catch((error) => new Error('Uncaught error in notification handler: ' + error)));
      connect()`,
      `<a target="_blank" href="${declared}">Help</a>`,
    ),
  },
  wrong_domain: { html: page('connect()'), ui: { domain: 'app.example' } },
  long_result: { html: page('connect()'), text: '长'.repeat(160_000) },
  smuggles_policy: {
    html: page('connect()'),
    ui: {
      csp: {
        connectDomains: [
          `${declared}; connect-src *`,
          '*',
          `${declared} ${undeclared}`,
          "'self'",
          'a\r\nSet-Cookie: a=1',
        ],
        connect_domains: [],
      },
    },
  },
});
