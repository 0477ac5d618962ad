#!/usr/bin/env node
// Serves one skill for each fault that is named in the arguments, or in `faults.json` in the working folder.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const digestOf = (data) => `sha256:${createHash('sha256').update(data).digest('hex')}`;
const item = (uri, data) => ({ uri, digest: digestOf(data), size: Buffer.byteLength(data) });
const NOTES = '# 笔记\n\nBe brief.\n';
const many = (count, root) => Array.from({ length: count }, (_, index) => [`${root}/${index}.md`, NOTES]);
const aliases = [...'abcdefghi'].map(
  (key, at, keys) => `${key}: &${key} [${Array(9).fill(at ? `*${keys[at - 1]}` : 'x')}]`,
);

/** Each changes a healthy skill. `head` rewrites SKILL.md, and `add` adds a file, both with a correct manifest. */
const FAULTS = {
  healthy() {},
  edited: ({ files, notes }) => files.set(notes.uri, 'Other words.\n'),
  crlf: ({ notes }) => Object.assign(notes, item(notes.uri, NOTES.replaceAll('\n', '\r\n'))),
  bom: ({ notes }) => Object.assign(notes, item(notes.uri, `\uFEFF${NOTES}`)),
  base64: ({ add, root }) => (add(`${root}/a.bin`, Buffer.from([255, 0])).digest = digestOf('/wA=')),
  characters: ({ notes }) => (notes.size = NOTES.length),
  'bare-digest': ({ notes }) => (notes.digest = notes.digest.slice(7)),
  missing: ({ files, notes }) => files.delete(notes.uri),
  silent: ({ files, notes }) => files.set(notes.uri, null),
  unlisted: ({ entry }) => entry.resources.pop(),
  twice: ({ entry }) => entry.resources.push(entry.resources[0]),
  'no-self': ({ entry }) => entry.resources.shift(),
  outside: ({ add, root }) => add(`${root}/../other.md`, NOTES),
  backslash: ({ add, root }) => add(`${root}/a\\b.md`, NOTES),
  'no-manifest': ({ entry }) => delete entry.resources,
  dynamic: ({ entry }) => (entry.resources = 'dynamic'),
  folder: ({ fields }) => fields({ name: 'other' }),
  Bad_Name() {},
  'long-description': ({ fields }) => fields({ description: '长'.repeat(1025) }),
  metadata: ({ fields }) => fields({ metadata: { version: 1 } }),
  'other-description': ({ entry }) => (entry.frontmatter.description = 'Something else.'),
  'dropped-field': ({ head, name }) => head(`name: ${name}\ndescription: Use it.\nlicense: MIT`),
  colon: ({ head, name }) => head(`name: ${name}\ndescription: Use when: asked`),
  aliases: ({ head }) => head(aliases.join('\n')),
  'many-files': ({ add, root }) => many(511, root).map((file) => add(...file)),
  'too-many-files': ({ add, root }) => many(2100, root).map((file) => add(...file)),
  huge: ({ entry }) => entry.resources.splice(1, 0, { ...item('skill://huge/a.bin', ''), size: 70_000_000 }),
  'no-get': ({ fetched, entry }) => fetched.delete(entry.uri),
  'stale-list': ({ fetched, entry }) => fetched.set(entry.uri, { ...entry, resources: entry.resources.slice(0, 1) }),
  hidden: ({ entry }) => listed.splice(listed.indexOf(entry), 1),
  'no-resources': () => delete capabilities.resources,
};

const capabilities = { resources: {}, extensions: { 'io.modelcontextprotocol/skills': { directoryRead: true } } };
const [listed, files, fetched] = [[], new Map(), new Map()];

function build(word) {
  // `mended:edited` is the skill `edited` without its fault.
  const name = word.split(':').at(-1);
  const root = `skill://${name}`;
  const entry = { uri: `${root}/SKILL.md`, frontmatter: { name, description: 'Use it.' }, resources: [] };
  const add = (uri, data) => {
    files.set(uri, data);
    return entry.resources[entry.resources.push(item(uri, data)) - 1];
  };
  const head = (yaml) => {
    files.set(entry.uri, `---\n${yaml}\n---\n# Steps\n`);
    entry.resources[0] = item(entry.uri, files.get(entry.uri));
  };
  const fields = (more) => head(JSON.stringify(Object.assign(entry.frontmatter, more)));
  head(`name: ${name}\ndescription: Use it.`);
  listed.push(entry);
  fetched.set(entry.uri, entry);
  const notes = add(`${root}/notes.md`, NOTES);
  if (name === word) FAULTS[name]({ name, root, entry, files, fetched, notes, add, head, fields });
}

const given = process.argv.slice(2);
for (const word of given.length > 0 ? given : JSON.parse(readFileSync('faults.json', 'utf8'))) build(word);

function read(uri) {
  const data = files.get(uri);
  if (!data) return data;
  const content =
    typeof data === 'string' ? { mimeType: 'text/markdown', text: data } : { blob: data.toString('base64') };
  return { contents: [{ uri, ...content }] };
}

/** Undefined is an error, and null is silence. */
const METHODS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities,
    serverInfo: { name: 'faulty-skills', version: '1' },
  }),
  ping: () => ({}),
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [] }),
  'skills/list': () => ({ skills: listed }),
  'skills/get': (uri) => fetched.get(uri) && { skill: fetched.get(uri) },
  'resources/read': read,
  'resources/directory/read': (uri) => ({
    resources: [...files.keys()]
      .filter((file) => file.startsWith(`${uri}/`))
      .map((file) => ({ uri: file, name: file })),
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = METHODS[method]?.(params?.uri);
  const error = METHODS[method]
    ? { code: -32602, message: 'Not found' }
    : { code: -32601, message: 'Method not found' };
  if (id !== undefined && result !== null)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error }) }));
}
