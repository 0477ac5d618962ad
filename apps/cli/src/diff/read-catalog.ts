import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { text as readAll } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { NO_CHECKS, withTrace } from '@mcp-inspect/inspector/traces/trace-file';
import { itemsOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json/slices';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol/spec';
import type { Lists } from '@mcp-inspect/trace/changes/catalog-history';
import { CommandError } from '../exit.ts';
import { requireJson } from '../options/input.ts';
import { remark } from '../output/terminal.ts';

const MAX_LIST_BYTES = 100_000_000;
const HOW = 'Make one with: mcp-inspect list --json -- TARGET';

function listsOfTrace(path: string): Promise<Lists> {
  return withTrace(path, NO_CHECKS, ({ view: { conversation }, problem }) => {
    if (problem) remark(`${path}: ${problem}`, 'yellow');
    if (Object.values(conversation.catalog.lists).length === 0) throw new Error(`the trace holds no list. ${HOW}`);
    return conversation.history.current.lists;
  });
}

async function listsOfJson(path: string, bytes: Uint8Array): Promise<Lists> {
  // The web's decoder follows a byte order mark, and `>` in Windows PowerShell writes UTF-16.
  const decoded = legacyHookDecode(bytes, 'utf-8');
  if (/[\0\ufffd]/.test(decoded)) throw new Error('some of its characters are not UTF-8. Save it as UTF-8.');
  if (!decoded.trim()) throw new Error(`it is empty. ${HOW}`);
  const json = requireJson(path, decoded);
  const lists: Lists = {};
  for (const kind of LIST_KINDS) {
    const { key, identifier } = LISTS[kind];
    const list = sliceAt(json, [key]);
    if (list === undefined) continue;
    if (typeOf(list) !== 'array') throw new Error(`its "${key}" is not a list.`);
    lists[kind] = itemsOf(list).map((text) => ({ id: stringAt(text, [identifier]) ?? '', text }));
  }
  if (Object.keys(lists).length === 0) throw new Error(`it is neither a trace nor the output of list --json. ${HOW}`);
  return lists;
}

/** The last complete lists of a trace, or those in the output of `list --json`. */
export async function readCatalog(path: string): Promise<Lists> {
  try {
    const stats = await stat(path);
    // A pipe can be read only once, and a trace is never one.
    const start = stats.isFile() ? await readAll(createReadStream(path, { end: 200 })) : '';
    if (start.includes('"mcp-inspect-trace"')) return await listsOfTrace(path);
    if (stats.size > MAX_LIST_BYTES) throw new Error('a list may have at most 100 MB.');
    return await listsOfJson(path, await readFile(path));
  } catch (error) {
    throw error instanceof CommandError ? error : new CommandError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}
