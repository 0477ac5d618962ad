import type { JsonPath } from '@mcp-inspect/json/path';
import type { ListKind } from '@mcp-inspect/trace/protocol';

/** `error` breaks the specification or the connection, `warning` is refused or cut by a named host, `hint` is advice. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A section of the specification, or a host and the date on which it behaved so. */
export interface Source {
  title: string;
  url?: string;
}

/** A rule's id is public and permanent. The rules page is generated from these. */
export interface RuleInfo {
  id: string;
  severity: Severity;
  summary: string;
  source: Source;
}

export interface Evidence {
  seq: number;
  /** Into the frame. */
  path?: JsonPath;
  /** The catalog entry that it concerns. */
  subject?: { kind: ListKind; id: string };
}

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  fix: string;
  source: Source;
  /** The first few of its `count` occurrences. */
  evidence: Evidence[];
  count: number;
}
