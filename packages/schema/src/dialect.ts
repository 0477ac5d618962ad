/** The drafts of JSON Schema, by their number or year. */
export type Dialect = 4 | 6 | 7 | 2019 | 2020;

const DIALECTS = new Map<string, Dialect>([
  ['draft-04/schema', 4],
  ['draft-06/schema', 6],
  ['draft-07/schema', 7],
  ['draft/2019-09/schema', 2019],
  ['draft/2020-12/schema', 2020],
  ['schema', 2020],
]);

/** What a `$schema` declares, or undefined for a dialect that we do not know. MCP's default is 2020-12. */
export const dialectOf = (declared: unknown): Dialect | undefined =>
  typeof declared === 'string'
    ? DIALECTS.get(declared.replace(/^https?:\/\/json-schema\.org\//, '').replace(/#$/, ''))
    : 2020;
