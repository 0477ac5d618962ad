import { APP_LIMITS, PROFILE_IDS } from '@mcp-inspect/apps';
import * as v from 'valibot';
import { optionalNumber, optionalText, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from '../sessions/live-session.ts';

const view = wholeNumber;
const messages = v.pipe(v.array(v.object({ from: v.picklist(['host', 'view']), text })), v.maxLength(APP_LIMITS.batch));

/** The steps and their causes are the query `appReport`, which also works on a recording. */
export const appOperations = {
  /** Reads the view of the call in `row`, which may still be running. `pageOrigin` is the page's `location.origin`. */
  openApp: operation(
    { row: optionalNumber, tool: optionalText, profile: v.picklist(PROFILE_IDS), pageOrigin: text },
    (session: LiveSession, input) => session.apps.open(input),
  ),

  /** For a view that was opened by `tool` while a model wrote the call: `row` is that call. */
  linkApp: operation({ view, row: wholeNumber }, (session: LiveSession, { view, row }) => session.apps.link(view, row)),

  /** A view that is out of sight cannot report its size, so the wait for that does not run. */
  setAppVisible: operation({ view, isVisible: v.boolean() }, (session: LiveSession, { view, isVisible }) =>
    session.apps.find(view)?.setVisible(isVisible),
  ),

  /** Records messages of both directions, in order. `dropped` counts those that the page left out of a flood. */
  recordApp: operation(
    { view, messages, dropped: optionalNumber },
    (session: LiveSession, { view, messages, dropped }) => session.apps.find(view)?.record(messages, dropped),
  ),

  /**
   * Passes a view's request on to its server, and gives the result or the error for the view, as exact JSON. It takes
   * `tools/call`, `resources/read` and the lists, and refuses the rest. `id` is the request's id as JSON: a recorded
   * `notifications/cancelled` with that id cancels it.
   */
  appRequest: operation(
    { view, id: optionalText, method: text, params: optionalText },
    (session: LiveSession, { view, ...request }) => session.apps.request(view, request),
  ),

  /** Ends the view's address and cancels its requests. */
  closeApp: operation({ view }, (session: LiveSession, { view }) => session.apps.close(view)),
};
