/** The notification in which our injected script reports. The bridge records it like any message, and does not answer. */
export const REPORT_METHOD = 'mcp-inspect/report';

export const APP_LIMITS = {
  /** Views that are open at once, in one session. */
  openViews: 50,
  /** Messages in one `recordApp`. */
  batch: 200,
  /** Characters that are recorded of one bridge message. */
  messageLength: 2_000_000,
  /** Characters that are recorded of one console line or error. */
  reportLength: 10_000,
  /** For each kind of event from one view: how many are recorded at once, then each second, and in all. */
  burst: 300,
  perSecond: 30,
  events: 10_000,
  /** Characters that are recorded of one kind of event from one view. */
  characters: 30_000_000,
  /** A view's requests that wait for the server at once. */
  pendingRequests: 20,
  /** Characters in a view's HTML. */
  htmlLength: 20_000_000,
  /** Problems that are listed for one view. */
  problems: 20,
  /** How long a view may take for its next step, before that step counts as failed. */
  waitMs: 3000,
  /** Entries in each list of `csp`. */
  domains: 50,
};
