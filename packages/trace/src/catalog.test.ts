import { verbatim } from '@mcp-inspect/i18n';
import { expect, test } from 'vitest';
import { script } from '../test/script.ts';

function listing() {
  const { client, server, conversation, record } = script();
  let id = 0;
  function page(cursor: string | undefined, names: string[], nextCursor?: string) {
    client({ id: ++id, method: 'tools/list', params: { cursor } });
    server({ id, result: { tools: names.map((name) => ({ name })), nextCursor } });
  }
  const { catalog } = conversation;
  return { client, server, record, catalog, page, names: () => catalog.entries('tools').map((entry) => entry.id) };
}

test('pages add up, an empty cursor among them, and a new first page starts over', () => {
  const { page, names, catalog } = listing();
  page(undefined, ['a'], '');
  expect(catalog.lists.tools?.complete).toBe(false);
  page('', ['b', 'c']);
  expect([names(), catalog.lists.tools?.complete]).toEqual([['a', 'b', 'c'], true]);
  page(undefined, ['d']);
  expect(names()).toEqual(['d']);
});

test('a cursor given twice is named, and what came is kept', () => {
  const { page, names, catalog } = listing();
  page(undefined, ['a'], 'again');
  page('again', ['b'], 'again');
  expect([names(), catalog.lists.tools?.repeatedCursor]).toEqual([['a', 'b'], 'again']);
});

test('a page asked for by hand, or replayed, adds nothing', () => {
  const { page, names } = listing();
  page(undefined, ['a'], '1');
  page('made up', ['x']);
  page('1', ['b']);
  page('1', ['b']);
  expect(names()).toEqual(['a', 'b']);
});

test('one bad entry hides no other, and each keeps its exact text', () => {
  const { client, server, catalog } = listing();
  const texts = ['{"name":"a","max":9007199254740993}', 'null', '{"name":"b","outputSchema":{"$ref":"#/x"}}'];
  client({ id: 1, method: 'tools/list' });
  server(`{"jsonrpc":"2.0","id":1,"result":{"tools":[${texts.join(', ')}]}}`);
  expect(catalog.entries('tools').map((entry) => entry.text)).toEqual(texts);
});

test('a list that fails leaves the others, and says why', () => {
  const { client, server, page, names, catalog } = listing();
  page(undefined, ['a']);
  client({ id: 8, method: 'resources/templates/list' });
  server({ id: 8, error: { code: -32601, message: 'Method not found' } });
  client({ id: 9, method: 'prompts/list' });
  server({ id: 9, result: {} });
  expect(names()).toEqual(['a']);
  expect(catalog.lists.templates?.error).toEqual({ code: -32601, message: verbatim('Method not found') });
  expect(catalog.lists.prompts?.error?.message.english).toBe('result.prompts is missing. It must be an array.');
});

test('a restarted server that no longer declares a list loses it', () => {
  const { page, record, catalog } = listing();
  page(undefined, ['a']);
  record({ type: 'connect', transport: 'stdio' });
  record({ type: 'ready', revision: '2025-11-25' });
  expect(catalog.lists.tools).toBeUndefined();
});
