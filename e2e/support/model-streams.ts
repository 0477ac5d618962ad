// A model's answer as the events of each format's stream. Arguments are text, so they go out exactly as written.
import type { ModelFormat } from '@mcp-inspect/model';

export interface Said {
  /** A list gives one event for each piece. */
  text?: string | string[];
  reasoning?: string;
  /** In Gemini's format the arguments must be JSON. */
  calls?: { name: string; arguments: string; id?: string }[];
  usage?: { input: number; output: number };
  /** The pause between events. */
  delayMs?: number;
  /** `hang` keeps the connection open after the last event. */
  end?: 'end' | 'reset' | 'hang';
}

interface Filled {
  texts: string[];
  reasoning?: string;
  calls: { name: string; arguments: string; id: string }[];
  input: number;
  output: number;
}

/** One event for each item. A string is the event's data as it is. */
export const sse = (...events: (object | string)[]): string[] =>
  events.map((event) => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });

const piecesOf = (text: string) => text.match(/.{1,8}/gsu) ?? [];

function chat({ texts, reasoning, calls, input, output }: Filled) {
  const delta = (fields: object, finish_reason: string | null = null) => ({
    choices: [{ index: 0, delta: fields, finish_reason }],
  });
  return [
    delta({ role: 'assistant' }),
    ...piecesOf(reasoning ?? '').map((piece) => delta({ reasoning_content: piece })),
    ...texts.map((content) => delta({ content })),
    ...calls.flatMap(({ id, name, arguments: text }, index) => [
      delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...piecesOf(text).map((piece) => delta({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
    delta({}, calls.length > 0 ? 'tool_calls' : 'stop'),
    { choices: [], usage: { prompt_tokens: input, completion_tokens: output } },
    '[DONE]',
  ];
}

function responses({ texts, reasoning, calls, input, output }: Filled) {
  const thought = {
    type: 'reasoning',
    id: 'rs_1',
    summary: [{ type: 'summary_text', text: reasoning }],
    encrypted_content: 'sealed',
  };
  const message = {
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    content: [{ type: 'output_text', text: texts.join('') }],
  };
  const items = [
    ...(reasoning ? [{ item: thought, kind: 'reasoning_summary_text', pieces: piecesOf(reasoning) }] : []),
    ...(texts.length > 0 ? [{ item: message, kind: 'output_text', pieces: texts }] : []),
    ...calls.map(({ id, name, arguments: text }) => ({
      item: { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: text },
      kind: 'function_call_arguments',
      pieces: piecesOf(text),
    })),
  ];
  const usage = { input_tokens: input, output_tokens: output };
  return [
    { type: 'response.created', response: { status: 'in_progress', output: [] } },
    ...items.flatMap(({ item, kind, pieces }, output_index) => [
      {
        type: 'response.output_item.added',
        output_index,
        item: { ...item, arguments: undefined, content: undefined, summary: undefined },
      },
      ...pieces.map((delta) => ({ type: `response.${kind}.delta`, item_id: item.id, output_index, delta })),
      { type: 'response.output_item.done', output_index, item },
    ]),
    { type: 'response.completed', response: { status: 'completed', output: items.map(({ item }) => item), usage } },
  ];
}

function anthropic({ texts, reasoning, calls, input, output }: Filled) {
  const thoughts = [
    ...piecesOf(reasoning ?? '').map((thinking) => ({ type: 'thinking_delta', thinking })),
    { type: 'signature_delta', signature: 'signed' },
  ];
  const blocks = [
    ...(reasoning ? [{ start: { type: 'thinking', thinking: '' }, deltas: thoughts }] : []),
    ...(texts.length > 0
      ? [{ start: { type: 'text', text: '' }, deltas: texts.map((text) => ({ type: 'text_delta', text })) }]
      : []),
    ...calls.map(({ id, name, arguments: text }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      deltas: piecesOf(text).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    })),
  ];
  return [
    {
      type: 'message_start',
      message: { role: 'assistant', content: [], usage: { input_tokens: input, output_tokens: 1 } },
    },
    ...blocks.flatMap(({ start, deltas }, index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: output },
    },
    { type: 'message_stop' },
  ];
}

function gemini({ texts, reasoning, calls, input, output }: Filled) {
  const part = (text: string) => `{"candidates":[{"content":{"role":"model","parts":[${text}]}}]}`;
  return [
    ...piecesOf(reasoning ?? '').map((text) => part(JSON.stringify({ text, thought: true }))),
    ...texts.map((text) => part(JSON.stringify({ text }))),
    ...calls.map(({ name, arguments: text }, index) =>
      part(
        `{"functionCall":{"name":${JSON.stringify(name)},"args":${text || '{}'}}${index === 0 ? ',"thoughtSignature":"signed"' : ''}}`,
      ),
    ),
    {
      candidates: [{ finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output },
    },
  ];
}

/** `turn` makes the ids of calls differ from one answer to the next. */
export function streamOf(api: ModelFormat, { text = [], reasoning, calls = [], usage }: Said, turn = 0): string[] {
  const filled = {
    texts: typeof text === 'string' ? piecesOf(text) : text,
    reasoning,
    calls: calls.map((call, index) => ({ id: `id_${turn}_${index}`, ...call })),
    ...(usage ?? { input: 20, output: 5 }),
  };
  return { chat, responses, anthropic, gemini }[api](filled).flatMap((event) => sse(event));
}
