// Compares the YAML at the top of a SKILL.md with the `frontmatter` of its entry. It runs in the worker.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asLabel, asObject, clip, isObject, type JsonPath, parsePlain } from '@mcp-inspect/json';
import { parseDocument, visit } from 'yaml';
import { quoted, quotedPath } from '../wording.ts';
import type { Issue, Outcome } from './job.ts';

const MAX_CHARACTERS = 100_000;
const MAX_ALIASES = 100;
const MAX_DIFFERENCES = 20;

const label = (value: unknown) => (typeof value === 'string' ? quoted(value) : asLabel(value));

function describe(path: JsonPath, inFile: unknown, inEntry: unknown): Translatable {
  const field = quotedPath(path);
  if (inFile === undefined)
    return msg('check.skill.only-entry', '{field} is in the entry, but not in SKILL.md.', { field });
  if (inEntry === undefined)
    return msg('check.skill.only-file', '{field} is in SKILL.md, but not in the entry.', { field });
  if (typeof inFile === 'string' && typeof inEntry === 'string' && inFile.trim() === inEntry.trim())
    return msg(
      'check.skill.field-space',
      '{field} differs between SKILL.md and the entry in white space at its ends.',
      {
        field,
      },
    );
  return msg('check.skill.field-differs', '{field} is {inFile} in SKILL.md, but {inEntry} in the entry.', {
    field,
    inFile: label(inFile),
    inEntry: label(inEntry),
  });
}

/** An alias can make the YAML circular. This still ends, because it goes no deeper than the entry's JSON. */
function* differences(path: JsonPath, inFile: unknown, inEntry: unknown): Generator<Issue> {
  const areLists = Array.isArray(inFile) && Array.isArray(inEntry);
  if (areLists || (isObject(inFile) && isObject(inEntry))) {
    const [file, entry] = [new Map(Object.entries(inFile as object)), new Map(Object.entries(inEntry as object))];
    for (const key of new Set([...file.keys(), ...entry.keys()]))
      yield* differences([...path, areLists ? Number(key) : key], file.get(key), entry.get(key));
  } else if (inFile !== inEntry) yield { path, message: describe(path, inFile, inEntry) };
}

/** An issue with an empty path says why the front matter cannot be read. `entry` is the skill's JSON. */
export function checkFrontMatter({ text, entry }: { text: string; entry: string }): Outcome {
  const unreadable = (message: Translatable) => [{ path: [], message }];
  const clean = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  if (!/^---[\t ]*\n/.test(clean))
    return unreadable(msg('check.skill.no-opening', 'SKILL.md does not start with a line of `---`.'));
  const end = clean.search(/\n---[\t ]*(?:\n|$)/);
  if (end < 0) return unreadable(msg('check.skill.no-closing', 'The front matter does not end with a line of `---`.'));
  if (end > MAX_CHARACTERS)
    return msg('check.not-checked.front-matter', 'The front matter has more than 100,000 characters.');

  // The first line is kept, so that line numbers are those of the file.
  const source = clean.slice(0, end + 1);
  const document = parseDocument(source, { prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw new RangeError(error.message);
  const invalid = (reason: string, offset = 0) =>
    unreadable(
      msg('check.skill.bad-yaml', 'Line {line} of SKILL.md is not valid YAML: {reason}.', {
        line: source.slice(0, offset).split('\n').length,
        reason: clip(reason),
      }),
    );
  if (error) return invalid(error.message, error.pos[0]);
  let unresolved: Issue[] | undefined;
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return undefined;
      unresolved = invalid(`*${alias.source}`, alias.range?.[0]);
      return visit.BREAK;
    },
  });
  if (unresolved) return unresolved;

  let fields: unknown;
  try {
    // The library counts the anchored value too.
    fields = document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
  } catch (failure) {
    if (failure instanceof RangeError) throw failure;
    if (!(failure instanceof ReferenceError)) return invalid((failure as Error).message);
    return msg('check.not-checked.aliases', 'The front matter expands more than 100 YAML aliases.');
  }
  if (!isObject(fields))
    return unreadable(msg('check.skill.not-fields', 'The front matter has no fields of the form `name: value`.'));
  const issues: Issue[] = [];
  for (const issue of differences([], fields, asObject(asObject(parsePlain(entry)).frontmatter)))
    if (issues.push(issue) === MAX_DIFFERENCES) break;
  return issues;
}
