import { TASKS_EXTENSION } from './spec.ts';

/** How we present ourselves to a server. */
export interface ClientSettings {
  name: string;
  version: string;
  /** Exact JSON. Absent, we declare all that we can do in the revision spoken. */
  capabilities?: string;
  roots: { uri: string; name?: string }[];
  /** Absent, we ask for nothing: older servers then use their default, and 2026-07-28 servers send no log. */
  logLevel?: string;
}

/** A question from the server that a person must answer: elicitation or sampling. */
export interface Question {
  method: string;
  /** Exact JSON. */
  params: string;
  /** The frame that asked. */
  seq: number;
  /** Its key in `inputRequests`, in 2026-07-28. */
  key?: string;
}

/** Exact JSON for one or the other. */
export type Answer = { result: string } | { error: string };

/** Everything that we can do, as far as a revision has a word for it. */
export function fullCapabilities(revision: string): string {
  if (revision >= '2026-07-28') {
    const extensions = { [TASKS_EXTENSION]: {} };
    return JSON.stringify({ roots: {}, sampling: { tools: {} }, elicitation: { form: {}, url: {} }, extensions });
  }
  const roots = { listChanged: true };
  if (revision >= '2025-11-25') {
    const tasks = { cancel: {}, requests: { sampling: { createMessage: {} }, elicitation: { create: {} } } };
    return JSON.stringify({ roots, sampling: { tools: {} }, elicitation: { form: {}, url: {} }, tasks });
  }
  return JSON.stringify({ roots, sampling: {}, elicitation: revision >= '2025-06-18' ? {} : undefined });
}
