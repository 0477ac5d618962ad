import { fromPointer, membersOf, parsePlain, sliceAt, stringAt } from '@mcp-inspect/json';

/** One schema object: each keyword with its exact text. */
export type Keywords = ReadonlyMap<string, string>;

export const keywordsOf = (schemaText: string): Keywords => new Map(membersOf(schemaText));

/** The text that a `$ref` names, if that is in this document. Nothing is ever fetched. */
export type Resolver = (ref: string) => string | undefined;

function find(root: string, ref: string): string | undefined {
  const [base, fragment = ''] = ref.split('#');
  const definitions = () => ['$defs', 'definitions'].flatMap((key) => membersOf(sliceAt(root, [key])));
  const having = (keyword: string, value: string) =>
    definitions().find(([, text]) => stringAt(text, [keyword]) === value)?.[1];
  const document = !base || base === stringAt(root, ['$id']) ? root : having('$id', base);
  if (fragment === '') return document;
  if (!fragment.startsWith('/')) return having('$anchor', fragment) ?? having('$id', ref);
  try {
    return sliceAt(document, fromPointer(decodeURIComponent(fragment)));
  } catch {
    return undefined;
  }
}

export function resolverOf(schemaText: string): Resolver {
  const root = parsePlain(schemaText) === undefined ? '{}' : schemaText;
  const found = new Map<string, string | undefined>();
  return (ref) => {
    if (!found.has(ref)) found.set(ref, find(root, ref));
    return found.get(ref);
  };
}

/**
 * The pattern in a form that compiles with the `u` flag, or undefined if there is none. Python and Go allow needless
 * escapes such as `\_`. Only compiling happens here: running a server's pattern is left to a worker.
 */
export function usablePattern(pattern: string): string | undefined {
  const repaired = pattern.replace(
    /\\([^\dA-Za-z])/gu,
    (_, sign: string) => `\\u{${sign.codePointAt(0)?.toString(16)}}`,
  );
  return [pattern, repaired, repaired.replace(/(\\[dsw])-/gi, '$1\\-')].find((source) => {
    try {
      return new RegExp(source, 'u');
    } catch {
      return false;
    }
  });
}
