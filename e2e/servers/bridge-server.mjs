#!/usr/bin/env node
// A 2026-07-28 server with one view, which prints what it is told and can send anything. It is one file, so that a test
// can edit a copy.
import { createInterface } from 'node:readline';

const URI = 'ui://bridge/view.html';
const HTML = `<!doctype html>
<html lang="en"><title>Probe</title>
<body style="margin: 0; padding: 12px; font: 13px system-ui">
<h1 style="margin: 0; font-size: 16px">First edition</h1>
<ul></ul>
<script>
  const waiting = new Map();
  let lastId = 0;
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const ask = (method, params) => new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    post({ id: lastId, method, params });
  });
  function print(label, value) {
    const line = Object.assign(document.createElement('li'), { textContent: label + ' ' + JSON.stringify(value) });
    document.querySelector('ul').append(line);
    requestAnimationFrame(() =>
      post({ method: 'ui/notifications/size-changed', params: { height: document.documentElement.offsetHeight } }));
  }
  const inputSchema = { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] };
  const ANSWERS = {
    'tools/list': () => ({ tools: [{ name: 'shout', description: 'Repeats a word, louder.', inputSchema }] }),
    'tools/call': (params) => ({ content: [{ type: 'text', text: params.arguments.word.toUpperCase() }] }),
    'ui/resource-teardown': async () => (await ask('ui/set-view-state', { state: { tornDown: true } })).result,
  };
  addEventListener('message', async ({ data: { id, method, params, result, error } }) => {
    if (!method) waiting.get(id)?.({ result, error });
    else if (id !== undefined) post({ id, result: await ANSWERS[method](params) });
    else print(method.replace('ui/notifications/', ''), params);
    if (params?.theme) document.documentElement.style.colorScheme = params.theme;
  });
  const appInfo = { name: 'probe', version: '1.0.0' };
  ask('ui/initialize', { appInfo, appCapabilities: { tools: {} }, protocolVersion: '2026-01-26' }).then(({ result }) => {
    document.documentElement.style.colorScheme = result.hostContext.theme;
    post({ method: 'ui/notifications/initialized' });
    print('state', result.hostContext.viewState);
  });
</script>`;

const city = { type: 'object', properties: { city: { type: 'string' } } };
const ui = { resourceUri: URI };
const tools = [
  { name: 'forecast', description: 'Shows the weather in a city.', inputSchema: city, _meta: { ui } },
  { name: 'never', description: 'Never answers.', inputSchema: city, _meta: { ui } },
  { name: 'refresh', description: 'Only for the view.', inputSchema: city, _meta: { ui: { visibility: ['app'] } } },
];
const cacheable = { ttlMs: 0, cacheScope: 'private' };
const capabilities = { tools: {}, resources: {} };

const METHODS = {
  'server/discover': () => ({ ...cacheable, supportedVersions: ['2026-07-28'], capabilities }),
  'tools/list': () => ({ ...cacheable, tools }),
  'resources/list': () => ({ ...cacheable, resources: [] }),
  'resources/templates/list': () => ({ ...cacheable, resourceTemplates: [] }),
  'resources/read': ({ uri }) => ({
    ...cacheable,
    contents: [
      uri === URI ? { uri, mimeType: 'text/html;profile=mcp-app', text: HTML } : { uri, text: 'Bring a coat.' },
    ],
  }),
  'tools/call': ({ arguments: given }) => ({ content: [{ type: 'text', text: `Sunny in ${given?.city}` }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || params?.name === 'never') continue;
  const reply = METHODS[method]
    ? { result: { resultType: 'complete', ...METHODS[method](params) } }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
