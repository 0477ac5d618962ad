import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { text as readAll } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { NO_CHECKS, withTrace } from '@mcp-inspect/inspector';
import { itemsOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol';
import type { Lists } from '@mcp-inspect/trace';
import { CommandError } from '../exit.ts';
import { requireJson } from '../options/input.ts';
import { printStderr } from '../output/terminal.ts';

const MAX_LIST_BYTES = 100_000_000;
const HOW_TO_MAKE_LIST = t('Make one with: mcp-inspect list --json -- TARGET');

function listsOfTrace(path: string): Promise<Lists> {
  return withTrace(path, NO_CHECKS, ({ view: { conversation }, problem }) => {
    if (problem) printStderr(`${path}: ${translate(problem)}`, 'yellow');
    if (Object.values(conversation.catalog.lists).length === 0)
      throw new Error(`${t('The trace holds no list.')} ${HOW_TO_MAKE_LIST}`);
    return conversation.history.current.lists;
  });
}

async function listsOfJson(path: string, bytes: Uint8Array): Promise<Lists> {
  // `>` in Windows PowerShell writes UTF-16. This decoder detects that from the byte order mark.
  const decoded = legacyHookDecode(bytes, 'utf-8');
  if (/[\0\ufffd]/.test(decoded)) throw new Error(t('Some characters in the file are not UTF-8. Save it as UTF-8.'));
  if (!decoded.trim()) throw new Error(`${t('The file is empty.')} ${HOW_TO_MAKE_LIST}`);
  const json = requireJson(path, decoded);
  const lists: Lists = {};
  for (const kind of LIST_KINDS) {
    const { key, identifier } = LISTS[kind];
    const list = sliceAt(json, [key]);
    if (list === undefined) continue;
    if (typeOf(list) !== 'array') throw new Error(t('The member "{key}" is not a list.', { key }));
    lists[kind] = itemsOf(list).map((text) => ({ id: stringAt(text, [identifier]) ?? '', text }));
  }
  if (Object.keys(lists).length === 0)
    throw new Error(`${t('The file is neither a trace nor the output of list --json.')} ${HOW_TO_MAKE_LIST}`);
  return lists;
}

/** The last complete lists of a trace, or those in the output of `list --json`. */
export async function readCatalog(path: string): Promise<Lists> {
  try {
    const stats = await stat(path);
    // Look for a trace header only in a regular file, because a pipe can be read only once.
    const start = stats.isFile() ? await readAll(createReadStream(path, { end: 200 })) : '';
    if (start.includes('"mcp-inspect-trace"')) return await listsOfTrace(path);
    if (stats.size > MAX_LIST_BYTES) throw new Error(t('A list may have at most 100 MB.'));
    return await listsOfJson(path, await readFile(path));
  } catch (error) {
    throw error instanceof CommandError
      ? error
      : new CommandError(t('Cannot read {path}. {reason}', { path, reason: errorText(error) }));
  }
}
