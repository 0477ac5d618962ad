import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer as readAll } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { errorText } from '@mcp-inspect/i18n';
import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { NO_CHECKS, withTrace } from '@mcp-inspect/inspector';
import { itemsOf, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol';
import type { Lists } from '@mcp-inspect/trace';
import { callerPath } from '../caller.ts';
import { CommandError } from '../exit.ts';
import { requireJson } from '../options/input.ts';
import { printStderr } from '../output/terminal.ts';
import { BASELINE_FORMAT, instructionsOf, isBaseline } from './baseline.ts';

/** `other` is JSON that holds lists among other things, such as a bundle's manifest. */
export interface Catalog {
  source: 'trace' | 'baseline' | 'list' | 'other';
  lists: Lists;
  /** Absent for a trace. */
  text?: string;
}

const MAX_LIST_BYTES = 100_000_000;
const howToMakeList = () => t('Write a baseline with: mcp-inspect diff FILE --update -- TARGET');

function listsOfTrace(path: string): Promise<Lists> {
  return withTrace(callerPath(path), NO_CHECKS, ({ view: { conversation }, problem }) => {
    if (problem) printStderr(`${path}: ${translate(problem)}`, 'yellow');
    if (Object.values(conversation.catalog.lists).length === 0)
      throw new Error(joinSentences(t('The trace holds no list.'), howToMakeList()));
    return conversation.history.current.lists;
  });
}

function catalogOfJson(path: string, bytes: Uint8Array): Catalog {
  // `>` in Windows PowerShell writes UTF-16. This decoder detects that from the byte order mark.
  const decoded = legacyHookDecode(bytes, 'utf-8');
  if (/[\0\ufffd]/.test(decoded)) throw new Error(t('Some characters in the file are not UTF-8. Save it as UTF-8.'));
  if (!decoded.trim()) throw new Error(joinSentences(t('The file is empty.'), howToMakeList()));
  const json = requireJson(path, decoded);
  const isOurs = isBaseline(json);
  const lists: Lists = {};
  for (const kind of LIST_KINDS) {
    const { key, identifier } = LISTS[kind];
    const list = sliceAt(json, [key]);
    if (list === undefined) continue;
    if (typeOf(list) !== 'array') throw new Error(t('The member "{key}" is not a list.', { key }));
    lists[kind] = itemsOf(list).map((text) => ({ id: stringAt(text, [identifier]) ?? '', text }));
  }
  if (Object.keys(lists).length === 0)
    throw new Error(joinSentences(t('The file is neither a trace nor the output of list --json.'), howToMakeList()));
  const hasOnlyLists = membersOf(json).every(([key]) => LIST_KINDS.some((kind) => LISTS[kind].key === key));
  const source = isOurs ? 'baseline' : hasOnlyLists ? 'list' : 'other';
  return { source, lists: { ...lists, instructions: instructionsOf(json) }, text: decoded };
}

/** The last complete lists of a trace, or those in a baseline or the output of `list --json`. */
export async function readCatalog(path: string): Promise<Catalog> {
  try {
    const stats = await stat(callerPath(path));
    // Look for a trace header only in a regular file, because a pipe can be read only once.
    const start = stats.isFile() ? await readAll(createReadStream(callerPath(path), { end: 200 })) : Buffer.alloc(0);
    if (legacyHookDecode(start, 'utf-8').includes('"mcp-inspect-trace"'))
      return { source: 'trace', lists: await listsOfTrace(path) };
    if (stats.size > MAX_LIST_BYTES) throw new Error(t('A list may have at most 100 MB.'));
    return catalogOfJson(path, await readFile(callerPath(path)));
  } catch (error) {
    if (error instanceof CommandError) throw error;
    const problem = t('Cannot read {path}. {reason}', { path, reason: errorText(error) });
    throw new CommandError(existsSync(callerPath(path)) ? problem : `${problem}\n${howToMakeList()}`);
  }
}

/** Reads the file that `--update` will replace, if it can be compared. Refuses any file that is not ours to replace. */
export async function readReplaced(path: string): Promise<Catalog | undefined> {
  if (!existsSync(callerPath(path))) return undefined;
  const stats = await stat(callerPath(path));
  if (stats.isFile()) {
    const text = stats.size <= MAX_LIST_BYTES ? await readFile(callerPath(path), 'utf8') : undefined;
    const hasMergeConflict = text?.includes(BASELINE_FORMAT) && /^<{7} /m.test(text);
    if (text?.trim() === '' || hasMergeConflict) return undefined;
    const catalog = await readCatalog(path).catch((error) => {
      if (text?.includes(BASELINE_FORMAT)) throw error;
    });
    if (catalog?.source === 'baseline' || catalog?.source === 'list') return catalog;
  }
  throw new CommandError(t('{path} is not a baseline, so --update will not replace it. Name another file.', { path }));
}
