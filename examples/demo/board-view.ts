// The view of `show_board`. It speaks the MCP Apps bridge by hand, to show how little that takes.
export const BOARD_VIEW = `<!doctype html>
<html lang="en">
<title>Task board</title>
<style>
  body { margin: 0; padding: 14px 16px; font: 13px/1.4 var(--font-sans, system-ui, sans-serif);
    color: var(--color-text-primary, CanvasText); background: var(--color-background-primary, Canvas); }
  header { display: flex; align-items: center; gap: 12px; margin-bottom: 12px; }
  h1 { margin: 0; font-size: 15px; }
  progress { flex: 1; min-width: 0; height: 6px; appearance: none; border: 0; border-radius: 3px; overflow: hidden; }
  progress, ::-webkit-progress-bar { background: var(--color-background-tertiary, #8883); }
  ::-webkit-progress-value { background: var(--color-text-success, green); transition: width .2s; }
  ::-moz-progress-bar { background: var(--color-text-success, green); }
  main { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 10px; align-items: start; }
  section { display: grid; gap: 6px; padding: 8px; border-radius: 10px; background: var(--color-background-secondary, #8881); }
  h2 { margin: 0 2px; font-size: 12px; }
  h2, small, #count { color: var(--color-text-secondary, GrayText); }
  label { display: grid; grid-template-columns: auto 1fr; column-gap: 6px; padding: 6px 8px; cursor: pointer;
    border: 1px solid var(--color-border-secondary, #8884); border-radius: 7px; background: var(--color-background-primary, Canvas); }
  label:hover { border-color: var(--color-border-primary, GrayText); }
  input { margin: 2px 0; accent-color: var(--color-text-success, green); }
  small { grid-column: 2; }
  #done span { text-decoration: line-through; }
  #open .urgent, #problem { color: var(--color-text-danger, red); }
  #problem:empty { display: none; }
</style>
<header><h1>Task board</h1><progress aria-labelledby="count" value="0"></progress><span id="count">Loading…</span></header>
<p id="problem" role="alert"></p>
<main><section id="open"></section><section id="done"></section></main>
<script>
  const $ = (id) => document.getElementById(id);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  const waiting = new Map();
  let lastId = 0;
  const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const request = (method, params) => new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    send({ id: lastId, method, params });
  });

  addEventListener('message', ({ source, data }) => {
    if (source !== parent) return;
    if (!data.method) waiting.get(data.id)?.(data);
    else if (data.id !== undefined) send({ id: data.id, result: {} });
    else if (data.method === 'ui/notifications/tool-result') show({ result: data.params });
    else if (data.method === 'ui/notifications/host-context-changed') applyTheme(data.params);
  });

  function applyTheme({ theme, styles }) {
    const { style } = document.documentElement;
    if (theme) style.colorScheme = theme;
    for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value);
  }

  function card({ id, title, done, priority, team }) {
    const box = make('input', { type: 'checkbox', id: 'task-' + id, checked: done, onchange: () => move(id, title, !done) });
    const facts = make('small', { className: priority }, [priority, team].filter(Boolean).join(' · '));
    return make('label', {}, box, make('span', {}, title), facts);
  }

  function show({ result, error }) {
    const tasks = result?.structuredContent?.tasks;
    $('problem').textContent = tasks ? '' : (error?.message ?? result.content[0].text);
    if (!tasks) return false;
    const done = tasks.filter((task) => task.done);
    $('open').replaceChildren(make('h2', {}, 'To do'), ...tasks.filter((task) => !task.done).map(card));
    $('done').replaceChildren(make('h2', {}, 'Done'), ...done.map(card));
    $('count').textContent = done.length + ' of ' + tasks.length + ' done';
    document.querySelector('progress').value = done.length / (tasks.length || 1);
    return true;
  }

  async function move(id, title, done) {
    const hasMoved = show(await request('tools/call', { name: 'move_task', arguments: { id, done } }));
    Object.assign($('task-' + id), { checked: hasMoved === done }).focus({ preventScroll: true });
    const content = [{ type: 'text', text: 'The user marked "' + title + '" as ' + (done ? 'done.' : 'not done.') }];
    if (hasMoved && host.updateModelContext) request('ui/update-model-context', { content });
  }

  let host = {};
  const appInfo = { name: 'task-board', version: '1.0.0' };
  request('ui/initialize', { appInfo, appCapabilities: {}, protocolVersion: '2026-01-26' }).then(({ result }) => {
    host = result.hostCapabilities;
    applyTheme(result.hostContext);
    send({ method: 'ui/notifications/initialized' });
    const reportSize = () => send({ method: 'ui/notifications/size-changed', params: { height: document.body.offsetHeight } });
    new ResizeObserver(reportSize).observe(document.body);
    reportSize();
  });
</script>
</html>
`;
