#!/usr/bin/env node
// Lists tools with demanding schemas, and appends each line that it receives to a file.
//
//   node forms-server.mjs received.jsonl
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fail, reply, replyRaw, text } from './faulty/wire.mjs';

const [string, number, integer, boolean] = ['string', 'number', 'integer', 'boolean'].map((type) => ({ type }));
const object = (properties, required, rest) => ({ type: 'object', properties, required, ...rest });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const $defs = {
  Address: object({ city: string }, ['city'], { title: 'Address' }),
  Tree: object({ label: string, next: { anyOf: [ref('Tree'), { type: 'null' }] } }, ['label']),
  Cat: object({ kind: { const: 'cat' }, lives: { ...integer, default: 9 } }, ['kind', 'lives']),
  Dog: object({ kind: { const: 'dog' }, breed: string }, ['kind']),
};

const schemas = {
  optional: object({
    text: { ...string, default: 'hi' },
    count: integer,
    flag: { ...boolean, default: true },
    tags: { type: 'array', items: string, default: [] },
    contact: object({ email: { type: ['string', 'null'], default: null } }),
  }),
  required: object({ name: string, big: { ...integer, default: 'BIG' } }, ['name', 'big']),
  nullable: object({
    note: { anyOf: [string, { type: 'null' }] },
    count: { type: ['integer', 'null'] },
    colour: { enum: ['red', null] },
  }),
  scalars: object({ amount: number, text: string, flag: boolean, mixed: { enum: [1, '1', true, null] } }),
  addresses: object({ home: ref('Address'), work: ref('Address') }, ['home', 'work'], { $defs }),
  containers: object(
    {
      people: { type: 'array', items: object({ name: string }, ['name']) },
      scores: { type: 'object', additionalProperties: integer },
      point: { type: 'array', prefixItems: [number, string], items: false },
      tree: ref('Tree'),
      pet: { oneOf: [ref('Cat'), ref('Dog')], discriminator: { propertyName: 'kind' } },
    },
    ['point', 'tree', 'pet'],
    { $defs },
  ),
  odd_names: object({ 'a.b': string, ['__proto__']: string, 备注: string }),
  limits: object({ percent: { ...integer, maximum: 100 }, slow: { ...string, pattern: '^(a+)+$' } }, ['percent']),
  open: object({
    plain: string,
    yes: true,
    empty: {},
    dangling: ref('Missing'),
    remote: { $ref: 'http://127.0.0.1:9/schema.json' },
    pattern: { ...string, pattern: '(' },
  }),
  special: object({ secret: { ...string, format: 'password' }, file: { ...string, contentEncoding: 'base64' } }),
};
const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));

const results = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, resources: {}, completions: {} },
    serverInfo: { name: 'forms', version: '1.0.0' },
  }),
  'tools/call': () => text('received'),
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [{ name: 'docs', uriTemplate: 'docs://{name}{?q,lang}' }] }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: 'received' }] }),
  'completion/complete': ({ argument }) => ({
    completion: { values: argument.name === 'lang' ? ['en', 'zh'] : [] },
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(process.argv[2], `${line}\n`);
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'tools/list')
    replyRaw(id, `"result":${JSON.stringify({ tools }).replace('"BIG"', '9007199254740993')}`);
  else if (results[method]) reply(id, results[method](params));
  else fail(id, -32601, 'Method not found');
}
