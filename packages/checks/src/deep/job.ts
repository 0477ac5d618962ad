import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';

/** Work that needs a schema library or runs a server's patterns. `text` and `tool` are exact JSON. */
export type Job =
  /** A server's message. For a reply, `method` is that of its request. */
  | { kind: 'message'; text: string; method: string; modern: boolean }
  /** A tool's schema. `hasDefault` says that the revision makes 2020-12 the default dialect. */
  | { kind: 'schema'; text: string; key: string; hasDefault: boolean }
  /** The value at `path` in a reply, against a tool's outputSchema; with `key`, in a call against its inputSchema. */
  | { kind: 'output'; text: string; path: JsonPath; tool: string; key?: 'inputSchema' };

export interface Issue {
  path: JsonPath;
  message: Translatable;
  /** The specification allows it, though some hosts do not. */
  lenient?: boolean;
}

/** The issues, or the reason why the job did not finish. */
export type Outcome = Issue[] | Translatable;
