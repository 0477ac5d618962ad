import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';

/** Work that needs a schema library or runs a server's patterns. `text` and `tool` are exact JSON. */
export type Job =
  /** A server's message. For a reply, `method` is that of its request. */
  | { kind: 'message'; text: string; method: string; modern: boolean }
  /** A tool's schema. `defaultsTo2020` is true if the revision reads a schema with no `$schema` as 2020-12. */
  | { kind: 'schema'; text: string; key: string; defaultsTo2020: boolean }
  /** A skill's SKILL.md, and the exact JSON of its entry. */
  | { kind: 'front-matter'; text: string; entry: string }
  /** Validates the value at `path` against the tool's outputSchema or, if `key` is set, against that schema of the entry. */
  | { kind: 'output'; text: string; path: JsonPath; tool: string; key?: 'inputSchema' | 'payloadSchema' };

export interface Issue {
  path: JsonPath;
  message: Translatable;
  /** The specification allows this, but some hosts reject it. */
  lenient?: boolean;
}

/** The issues, or the reason why the job did not finish. */
export type Outcome = Issue[] | Translatable;
