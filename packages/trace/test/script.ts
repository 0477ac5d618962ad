import type { Side } from '@mcp-inspect/protocol';
import { Conversation } from '../src/conversation.ts';
import type { EventFields, TraceEvent } from '../src/events.ts';
import { MemoryStore } from '../src/store.ts';
import { type Row, rows } from '../src/view/log-queries.ts';
import { TraceView } from '../src/view/trace-view.ts';

export const seeded = { seed: 20261225, numRuns: 200 };
export const DONE = { content: [{ type: 'text', text: 'done' }] };

/** A conversation written by hand, an event every 10 ms. Each method returns the event's `seq`. */
export function script() {
  const conversation = new Conversation();
  const store = new MemoryStore();
  const view = new TraceView(conversation, store);

  function record(fields: EventFields): number {
    const seq = conversation.lastSeq + 1;
    const event = { seq, t: seq * 10, ...fields } as TraceEvent;
    store.append(event);
    conversation.add(event);
    return seq;
  }
  const sender =
    (from: Side) =>
    (message: string | object, extras = {}) => {
      const text = typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message });
      return record({ type: 'frame', from, text, ...extras });
    };
  const [client, server] = [sender('client'), sender('server')];
  const call = (id: number | string, params = {}) =>
    client({ id, method: 'tools/call', params: { name: 'work', ...params } });
  function log(filter = ''): Row[] {
    const window = rows(view, { filter, start: 0, count: 500 });
    return window.searched < 1 ? log(filter) : window.rows;
  }
  /** Each row as "method status entries". */
  const outline = () => log().map((row) => `${row.method ?? row.kind} ${row.status ?? '-'} ${row.entryCount}`);

  return { conversation, view, record, client, server, call, log, outline };
}
