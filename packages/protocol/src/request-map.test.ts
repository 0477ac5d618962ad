import { expect, test } from 'vitest';
import { type Message, readFrame } from './message.ts';
import { RequestMap } from './request-map.ts';

const reply = (id: string) => readFrame(`{"jsonrpc":"2.0","id":${id},"result":{}}`)[0] as Message;

test('a reply answers only the other side, in the same scope, and only once', () => {
  const requests = new RequestMap();
  requests.set({ from: 'client', scope: 1 }, '1', 'first host');
  requests.set({ from: 'client', scope: 2 }, '1', 'second host');
  requests.set({ from: 'server', scope: 1 }, '1', 'server');
  expect(requests.answeredBy({ from: 'server' }, reply('1'))).toBeUndefined();
  expect(requests.answeredBy({ from: 'client', scope: 1 }, reply('1'))).toBe('server');
  expect(requests.takeAnsweredBy({ from: 'server', scope: 2 }, reply('1'))).toBe('second host');
  expect(requests.takeAnsweredBy({ from: 'server', scope: 2 }, reply('1'))).toBeUndefined();
  expect(requests.values()).toEqual(['first host', 'server']);
});

test('an id of the wrong type matches only if the exact id does not', () => {
  const requests = new RequestMap();
  requests.set({ from: 'client' }, '1', 'number');
  requests.set({ from: 'client' }, '"1"', 'string');
  expect(requests.takeAnsweredBy({ from: 'server' }, reply('"1"'))).toBe('string');
  expect(requests.takeAnsweredBy({ from: 'server' }, reply('"1"'))).toBe('number');
});

test('a request with the same id is not a reply', () => {
  const requests = new RequestMap();
  requests.set({ from: 'client' }, '1', 'open');
  const ping = readFrame('{"jsonrpc":"2.0","id":1,"method":"ping"}')[0] as Message;
  expect(requests.answeredBy({ from: 'server' }, ping)).toBeUndefined();
});
