import type { Translatable } from '@mcp-inspect/i18n';
import type { Failure } from '@mcp-inspect/protocol';
import type { Attempt, ConnectionState, OutputLine } from '@mcp-inspect/trace';

export type StepName = 'resolve' | 'start' | 'reach' | 'tls' | 'authorize' | 'negotiate' | 'list';

export type ConnectingRule =
  | 'command-not-found'
  | 'cwd-not-found'
  | 'server-exited'
  | 'no-reply'
  | 'wrong-transport'
  | 'connection-refused'
  | 'dns-failed'
  | 'tls-failed'
  | 'wrong-endpoint'
  | 'auth-required'
  | 'unsupported-version'
  | 'connection-failed';

/** Describes a change to the target. The changed target is not included, because a target contains secrets. */
export type Change =
  | { kind: 'command' | 'runner' | 'cwd' | 'path' | 'scheme' | 'url'; to: string }
  | { kind: 'variable'; name: string; to: string }
  | { kind: 'split' | 'no-cwd' | 'negotiate' | 'over-http' | 'docker-stdin' };

/** A fix that takes one click. */
export interface Remedy {
  label: Translatable;
  change: Change;
}

/** A labelled piece of evidence, shown below the cause. */
export type Detail = [label: Translatable, value: Translatable];

/** In `cause` and `fix`, backticks mark code. */
export interface Cause {
  cause: Translatable;
  fix: Translatable;
  /** A command for the user to run. */
  run?: string;
  remedy?: Remedy;
  /** The line of output that shows the cause. */
  line?: OutputLine;
  details?: Detail[];
}

export interface Diagnosis extends Cause {
  rule: ConnectingRule;
  step: StepName;
}

export interface Evidence {
  failure: Failure;
  attempt: Attempt;
  connection: ConnectionState;
}
