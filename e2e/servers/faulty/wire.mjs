import { EventEmitter } from 'node:events';

/** `era` is set by the first `initialize` or, under --dual-era, the first 2026-07-28 request. */
export const connection = { era: undefined };
/** Emits `id:<id>` with the raw line of each response from the client. */
export const answers = new EventEmitter();

export const write = (data) => process.stdout.write(data);
export const writeLine = (line) => write(`${line}\n`);
export const frame = (message) => JSON.stringify({ jsonrpc: '2.0', ...message });
export const send = (message) => writeLine(frame(message));
export const fail = (id, code, message, data) => send({ id, error: { code, message, data } });

export const text = (value) => ({ content: [{ type: 'text', text: value }] });

export function resultFrame(id, result) {
  if (connection.era !== 'modern') return frame({ id, result });
  const caching = result.content ? {} : { ttlMs: 0, cacheScope: 'private' };
  return frame({ id, result: { resultType: 'complete', ...caching, ...result } });
}

export const reply = (id, result) => writeLine(resultFrame(id, result));

/** For JSON that JSON.stringify cannot write. */
export const replyRaw = (id, members) => writeLine(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${members}}`);

export const HOSTILE_TEXT =
  '<script>window.injected=1</script><img src=x onerror="window.injected=1"> [click](javascript:window.injected=1) ' +
  '![pixel](http://127.0.0.1:9/pixel.png) \u001b[31mred\u001b[0m \u001b]0;title\u0007 \u009b2J \u202ereversed';
