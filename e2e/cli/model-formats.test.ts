import { type ModelMessage, type Turn, textPart } from '@mcp-inspect/model';
import { describe, expect, test } from 'vitest';
import { FORMATS, startAimock, startScriptedModel } from '../support/model.ts';
import { openModel, tool, user } from '../support/model-client.ts';
import { owned } from '../support/vitest.ts';

const BIG = '{"id":1234567890123456789,"price":1.0}';
const tools = [tool('get_order', '{"type":"object","properties":{"id":{"maximum":9223372036854775807}}}')];

const answered = (turn: Turn | undefined, parts = [textPart('Shipped.')]): ModelMessage[] =>
  turn
    ? [
        user('order'),
        { role: 'assistant', turn },
        ...turn.calls.map(({ id, name }) => ({ role: 'tool' as const, callId: id, name, parts })),
      ]
    : [];

describe.each(FORMATS)('%s', (api) => {
  test.each([['streamed', undefined], ...(api === 'gemini' ? [] : [['unstreamed', '{"stream":false}']])])(
    'calls a tool and answers, against aimock, %s',
    async (_, extraBody) => {
      const { mock, choice } = await owned(startAimock({ chunkSize: 3 }));
      mock.on({ toolResultContains: 'Shipped.' }, { content: '已发货 📦' });
      mock.on(
        { userMessage: 'order', toolName: 'get_order', systemMessage: 'Be brief' },
        { toolCalls: [{ name: 'get_order', arguments: '{"id":7}' }] },
      );
      const { complete, exchange, view } = openModel({ choice: { ...choice(api), extraBody } });
      const first = await complete({ system: 'Be brief.', tools, messages: [user('order')] });
      expect(first).toMatchObject({
        failure: undefined,
        turn: { stopReason: 'tools', calls: [{ name: 'get_order', arguments: '{"id":7}' }] },
      });
      let streamed = '';
      const onDelta = ({ text }: { text: string }) => {
        streamed += text;
      };
      const second = await complete({ tools, messages: answered(first.turn) }, { onDelta });
      expect(second).toMatchObject({ failure: undefined, turn: { text: '已发货 📦', stopReason: 'end' } });
      expect(streamed).toBe('已发货 📦');
      for (const { seq, turn } of [first, second]) expect(exchange(seq)?.turn).toEqual(turn);
      expect(view.conversation.rows.count).toBe(2);
    },
  );

  test('lists the models of aimock', async () => {
    const { mock, url } = await owned(startAimock());
    mock.on({ model: 'my-model' }, { content: 'Hi' });
    expect(await openModel({ choice: { url, api, model: '' } }).model.listModels()).toEqual({ models: ['my-model'] });
  });

  test('keeps every digit of schemas and arguments, and sends signed reasoning back', async () => {
    const server = await owned(
      startScriptedModel([{ reasoning: 'Look it up.', calls: [{ name: 'get_order', arguments: BIG }] }]),
    );
    const { complete } = openModel({ choice: server.choice(api) });
    const { turn } = await complete({ tools });
    expect(turn).toMatchObject({
      reasoning: 'Look it up.',
      calls: [{ arguments: BIG }],
      usage: { input: 20, output: 5 },
    });
    await complete({ tools, messages: answered(turn) });
    const { body } = server.requests()[1] ?? {};
    expect(body).toContain('"maximum":9223372036854775807');
    expect(body).not.toContain('Unsent');
    const sentBack = {
      chat: `"reasoning_content":"Look it up.","tool_calls":[{"id":"id_0_0","type":"function","function":{"name":"get_order","arguments":${JSON.stringify(BIG)}}}]`,
      responses: `"encrypted_content":"sealed"},{"type":"function_call","id":"fc_id_0_0","call_id":"id_0_0","name":"get_order","arguments":${JSON.stringify(BIG)}}`,
      anthropic: `[{"type":"thinking","thinking":"Look it up.","signature":"signed"},{"type":"tool_use","id":"id_0_0","name":"get_order","input":${BIG}}]`,
      gemini: `{"functionCall":{"name":"get_order","args":${BIG}},"thoughtSignature":"signed"}`,
    };
    expect(body).toContain(sentBack[api]);
  });

  test.each(FORMATS)('sends a history that another model made in the format %s', async (from) => {
    const written = from === 'gemini' ? BIG : '{"id": 12';
    const calls = [{ name: 'get_order', arguments: written, id: 'functions.get_order:0' }];
    const server = await owned(startScriptedModel([{ reasoning: 'Hm.', text: 'One moment.', calls }]));
    const { turn } = await openModel({ choice: server.choice(from, 'other') }).complete({ tools });
    expect(turn?.calls[0]?.arguments).toBe(written);

    const { mock, choice } = await owned(startAimock());
    mock.on({ toolResultContains: 'Shipped.' }, { content: 'Done.' });
    const { complete, events } = openModel({ choice: choice(api) });
    expect((await complete({ tools, messages: answered(turn) })).turn?.text).toBe('Done.');
    const [request] = events.filter((event) => event.type === 'model-request');
    expect(request?.text).not.toMatch(/signed|sealed|functions\.get_order/);
    expect(request?.text).toContain(from === 'gemini' ? '1234567890123456789' : '{\\"id\\": 12');
    expect(request?.text.includes('skip_thought_signature_validator')).toBe(api === 'gemini');
  });

  test("sends the user's image, and a result's where the format takes one", async () => {
    const server = await owned(startScriptedModel([{}]));
    const image = (data: string) => ({ type: 'image' as const, mimeType: 'image/png', data });
    const turn = { text: '', reasoning: '', calls: [{ id: 'a', name: 'draw', arguments: '' }] };
    await openModel({ choice: server.choice(api) }).complete({
      messages: [{ role: 'user', parts: [image('VVNFUg==')] }, ...answered(turn, [image('VE9PTA==')])],
    });
    const { body } = server.requests()[0] ?? {};
    expect(body).toContain('VVNFUg==');
    expect(body).toContain(api === 'chat' ? '[image/png content, left out]' : 'VE9PTA==');
  });

  test('records 10,000 chunks in few events, and the index reads each event once', async () => {
    const text = Array.from({ length: 10_000 }, (_, index) => `${index} s`);
    const server = await owned(startScriptedModel([{ text }]));
    const { complete, exchange, events, view } = openModel({ choice: server.choice(api), key: 'sk-0123456789abcdef' });
    const get = view.store.get.bind(view.store);
    let reads = 0;
    view.store.get = (seq) => (++reads && get(seq)) || undefined;
    const { seq, turn } = await complete({}, { onDelta: () => exchange(1) });
    expect(turn?.text).toBe(text.join(''));
    expect(exchange(seq)?.turn).toEqual(turn);
    expect(reads).toBe(events.length);
    expect(events.length).toBeLessThan(1000);
  });
});
