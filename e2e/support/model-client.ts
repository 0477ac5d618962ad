import { type ModelMessage, type ModelRequest, modelExchange, textPart } from '@mcp-inspect/model';
import { type CompleteOptions, Model, type ModelOptions } from '@mcp-inspect/model/node';
import { Conversation, MemoryStore, parseEvent, Recorder, type TraceEvent, TraceView } from '@mcp-inspect/trace';

export const user = (text: string): ModelMessage => ({ role: 'user', parts: [textPart(text)] });

export const tool = (name: string, schema = '{"type":"object"}') => ({
  name,
  definition: `{"name":${JSON.stringify(name)},"title":"Unsent","description":"Does ${name}.","inputSchema":${schema}}`,
});

/** Our model client in the test's process. Its events go through the trace format, as in a file. */
export function openModel(options: ModelOptions) {
  const model = new Model(options);
  const [recorder, events] = [new Recorder(), [] as TraceEvent[]];
  const store = new MemoryStore();
  const view = new TraceView(new Conversation(), store);
  recorder.listen((recorded) => {
    const event = parseEvent(JSON.stringify(recorded));
    if (!event) throw new Error(`The trace format refuses ${JSON.stringify(recorded)}`);
    events.push(event);
    store.append(event);
    view.conversation.add(event);
  });
  const complete = (request: Partial<ModelRequest> = {}, more: Partial<CompleteOptions> = {}) =>
    model.complete({ tools: [], messages: [user('hello')], ...request }, { recorder, purpose: 'chat', ...more });
  return { model, events, view, complete, exchange: (seq: number) => modelExchange(view, seq) };
}
