import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import type { ListKind } from '@mcp-inspect/protocol';

/**
 * `error`: the server breaks the specification or the connection.
 * `warning`: a named host refuses or truncates something. `hint`: advice.
 */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A section of the specification, or a host and the date of the information about it. */
export interface Source {
  title: Translatable;
  url?: string;
}

/** A rule's id is public and permanent. The rules page is generated from these fields. */
export interface RuleInfo {
  id: string;
  severity: Severity;
  summary: Translatable;
  source: Source;
}

/** A catalog entry. */
export interface Subject {
  kind: ListKind;
  id: string;
  /** How many earlier entries have the same id. */
  occurrence?: number;
}

/** One occurrence of a finding. */
export interface Evidence {
  seq: number;
  /** The log row that holds the event. */
  row?: number;
  /** The row of the call that was running, if it is not `row`. */
  during?: number;
  /** The location in the frame's JSON. */
  path?: JsonPath;
  subject?: Subject;
  message: Translatable;
}

export const isAtRow = (row: number) => (evidence: Evidence) => evidence.row === row || evidence.during === row;

export interface Finding {
  /** Unique in the session. It is built from ids and codes, so repeats and rewording do not change it. */
  key: string;
  rule: string;
  severity: Severity;
  /** The message of the first evidence. */
  message: Translatable;
  fix: Translatable;
  source: Source;
  /** The first few of its `count` occurrences. */
  evidence: Evidence[];
  count: number;
  muted?: true;
  /** Not seen since the latest connection began, so it may have been fixed. */
  earlier?: true;
}

/** The counts leave out findings that are `muted` or `earlier`. `version` grows with any change. */
export interface FindingsSummary extends Record<Severity, number> {
  version: number;
  mutedRules: string[];
}
