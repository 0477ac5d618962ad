// Stands in for a model behind the three APIs that the hosts speak. It calls each `report` tool, then says "done".
// Every request goes to stdout.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const ARGUMENTS = { word: '你好' };
/** Qwen Code ends a run at five equal calls. */
const MAX_STEPS = 4;
const isReport = (tool) => /report$/.test(tool.name ?? '');

/** For a server that is edited during the conversation: calls `first_step` until `last_step` is offered, then that. */
function nextStep(tools, messages) {
  const called = messages.flatMap(({ tool_calls }) => tool_calls ?? []).map((call) => call.function.name);
  if (called.length >= MAX_STEPS || called.some((name) => name.endsWith('last_step'))) return [];
  const named = (end) => tools.map((tool) => tool.function).find(({ name }) => name.endsWith(end));
  return [named('last_step') ?? named('first_step') ?? []].flat();
}

function chat({ tools = [], messages }) {
  const offered = messages.some(({ role }) => role === 'tool') ? [] : tools.map((tool) => tool.function);
  const calls = [...offered.filter(isReport), ...nextStep(tools, messages)].map(({ name }, index) => ({
    index,
    id: `call_${messages.length}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(ARGUMENTS) },
  }));
  const chunk = (choice) => ({ id: 'chat_1', object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }] });
  return [
    chunk({ delta: { role: 'assistant', ...(calls.length > 0 ? { tool_calls: calls } : { content: 'done' }) } }),
    chunk({ delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }),
  ];
}

function responses({ tools = [], input }) {
  const offered = input.some(({ type }) => type === 'function_call_output') ? [] : tools;
  const calls = offered
    .flatMap((tool) => tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? { name: tool.name })
    .filter(isReport)
    .map((tool, index) => ({
      ...tool,
      type: 'function_call',
      call_id: `call_${index}`,
      arguments: JSON.stringify(ARGUMENTS),
    }));
  const done = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };
  return [
    ...(calls.length > 0 ? calls : [done]).map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { id: 'response_1' } },
  ];
}

function gemini({ tools = [], contents }) {
  const offered = contents.some(({ parts }) => parts.some((part) => part.functionResponse)) ? [] : tools;
  const calls = offered
    .flatMap((tool) => tool.functionDeclarations ?? [])
    .filter(isReport)
    .map(({ name }) => ({ functionCall: { name, args: ARGUMENTS } }));
  const parts = calls.length > 0 ? calls : [{ text: 'done' }];
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
}

const APIS = { '/chat/completions': chat, '/responses': responses, ':streamGenerateContent': gemini };

const server = createServer(async (request, response) => {
  const [, answer] = Object.entries(APIS).find(([path]) => request.url.includes(path)) ?? [];
  if (request.method !== 'POST' || !answer) return response.writeHead(404).end();
  const body = await json(request);
  console.log(JSON.stringify(body));
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  for (const event of answer(body)) response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end();
});
server.listen(0, '127.0.0.1', () => console.error(`http://127.0.0.1:${server.address().port}`));
// If the test run is killed, this ends the namespace and everything in it.
process.stdin.on('end', () => process.exit()).resume();
