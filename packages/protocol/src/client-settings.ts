import type { Translatable } from '@mcp-inspect/i18n';
import { sliceAt, withMember } from '@mcp-inspect/json';
import { TASKS_EXTENSION } from './spec.ts';
import { APP_MIME_TYPE, APPS_EXTENSION } from './tool-view.ts';

/** What the client declares to a server. */
export interface ClientSettings {
  name: string;
  version: string;
  /** Exact JSON. Defaults to `fullCapabilities`. */
  capabilities?: string;
  /** Adds the MCP Apps extension to the default capabilities. Only the page can show a view, so only it sets this. */
  apps?: boolean;
  roots: { uri: string; name?: string }[];
  /** If absent, older servers use their default, and 2026-07-28 servers send no log. */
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
  /** The calls that may have caused the question, up to 2025-11-25. In later revisions a call's result carries it. */
  causes?: number[];
}

/** A result or an error, as exact JSON. */
export type Answer = { result: string } | { error: string };

/** The message is in English, since a server or a view reads it. */
export const errorAnswer = (code: number, message: string | Translatable): Answer => ({
  error: JSON.stringify({ code, message: typeof message === 'string' ? message : message.english }),
});

/** All the client capabilities that mcp-inspect supports and the revision defines. */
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

/** What is declared unless the user wrote the capabilities. */
export function defaultCapabilities(revision: string, { apps }: Pick<ClientSettings, 'apps'>): string {
  const full = fullCapabilities(revision);
  if (!apps) return full;
  const declaration = JSON.stringify({ mimeTypes: [APP_MIME_TYPE] });
  return withMember(full, 'extensions', withMember(sliceAt(full, ['extensions']), APPS_EXTENSION, declaration));
}
