import type { ModelFormat } from '@mcp-inspect/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { samplingRequest, withSamplingLimits } from './sampling-request.ts';

const TOOL = '{"name":"look.up","inputSchema":{"type":"object"}}';
const PARAMS = `{"systemPrompt":"Be brief.","maxTokens":9,"toolChoice":{"mode":"required"},"tools":[${TOOL}],"messages":[
  {"role":"user","content":{"type":"image","mimeType":"image/png","data":"AAAA"}},
  {"role":"assistant","content":[{"type":"text","text":"One moment."},{"type":"tool_use","id":"c1","name":"look.up","input":{"id":9007199254740993}}]},
  {"role":"user","content":[{"type":"tool_result","toolUseId":"c1","isError":true,"content":[{"type":"text","text":"没有"}]}]}]}`;

test('a conversation with tools keeps its order, its digits and its links', () => {
  expect(samplingRequest(PARAMS).request).toEqual({
    system: 'Be brief.',
    tools: [{ name: 'look_up', definition: TOOL }],
    messages: [
      { role: 'user', parts: [{ type: 'image', mimeType: 'image/png', data: 'AAAA' }] },
      {
        role: 'assistant',
        turn: {
          text: 'One moment.',
          reasoning: '',
          calls: [{ id: 'c1', name: 'look_up', arguments: '{"id":9007199254740993}' }],
        },
      },
      { role: 'tool', callId: 'c1', name: 'look_up', isError: true, parts: [{ type: 'text', text: '没有' }] },
    ],
  });
});

test.each<[ModelFormat, string, string]>([
  ['chat', '', '{"max_tokens":9,"tool_choice":"required"}'],
  ['chat', '{"max_completion_tokens":5}', '{"max_completion_tokens":5,"tool_choice":"required"}'],
  ['responses', '', '{"max_output_tokens":16,"tool_choice":"required"}'],
  ['anthropic', '{"tool_choice":null}', '{"tool_choice":null,"max_tokens":9}'],
  [
    'gemini',
    '{"generationConfig":{"seed":1.0}}',
    '{"generationConfig":{"seed":1.0,"maxOutputTokens":9},"toolConfig":{"functionCallingConfig":{"mode":"ANY"}}}',
  ],
])('the limits in the format %s, with the extra body %j', (api, extraBody, expected) => {
  expect(withSamplingLimits({ url: 'https://model.example', api, model: 'm', extraBody }, PARAMS).extraBody).toBe(
    expected,
  );
});

test('params of any shape give a request', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const block = fc.record({ type: fc.constantFrom('text', 'tool_use', 'tool_result'), content: any, input: any });
  const message = fc.record({ role: fc.constantFrom('user', 'assistant'), content: fc.oneof(any, fc.array(block)) });
  const params = fc.record({ messages: fc.oneof(any, fc.array(fc.oneof(any, message))), tools: any, maxTokens: any });
  fc.assert(
    fc.property(params, (given) => {
      const text = JSON.stringify(given);
      expect(samplingRequest(text).request.messages).toBeInstanceOf(Array);
      const { extraBody = '' } = withSamplingLimits({ url: 'https://model.example', model: 'm' }, text);
      expect(JSON.parse(extraBody).max_tokens ?? 1).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 200 },
  );
});
