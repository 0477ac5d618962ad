// The events of an MCP App's view. `view` is the `seq` of its `app-open`.
import type { TextFields } from './events.ts';

/** A view is about to be shown for a tool call. */
export interface AppOpenFields extends TextFields {
  type: 'app-open';
  /** The `seq` of the call's request. It is 0 while a model still writes the call: a `called` report then follows. */
  call: number;
  tool: string;
  /** The tool's `_meta`, as exact JSON. */
  meta?: string;
  profile: string;
  /** The `seq` of the `resources/read` request. Absent if the tool names no view that can be read. */
  read?: number;
  /** The resource's `_meta.ui`, as exact JSON. */
  ui?: string;
  /** The Content-Security-Policy. Absent if there is nothing to show. */
  policy?: string;
}

/** One `postMessage` between the host and the view, faulty or not. */
export interface AppMessageFields {
  type: 'app-message';
  view: number;
  from: 'host' | 'view';
  text: string;
  /** The length of the whole message, if `text` is only its start. */
  length?: number;
}

export type AppReportKind =
  | 'called'
  | 'loaded'
  | 'console'
  | 'error'
  | 'load-error'
  | 'violation'
  | 'navigated'
  | 'sandboxed'
  | 'refused'
  | 'waited'
  | 'dropped'
  | 'closed';

/** Anything else that happened in a view or to it. */
export interface AppReportFields extends TextFields {
  type: 'app-report';
  view: number;
  kind: AppReportKind;
  /** Of `called`: the `seq` of the call's request. */
  call?: number;
  /** Of `console`: the method, such as `warn`. */
  level?: string;
  /** Of `error`: the host's notification that was being handled, if the view's SDK caught the error. */
  method?: string;
  /** Of `sandboxed`: `dialog`, `window` or `download`. */
  feature?: string;
  /** Of `violation`: the directive, such as `connect-src`. Of `load-error`: `script-src` for a script. */
  directive?: string;
  /** What was blocked or did not load: an address, a path in the view's own origin, or a word such as `eval`. */
  url?: string;
  /** Of a blocked `eval`: the start of its code. */
  sample?: string;
  /** The blocked `eval` was only a library's test for it. */
  probe?: true;
  /** Of `loaded`: the view has no origin of its own. */
  opaque?: true;
}

export type AppFields = AppOpenFields | AppMessageFields | AppReportFields;
