import { HOST_IDS } from '@mcp-inspect/config';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import { MASK } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { target, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { releaseHeld } from './release-held.ts';
import { tapEntry } from './tap-entry.ts';

/** A trace file is untrusted, so use only the parts of its target that the page has shown to the user. */
function visibleTarget(target: Target | undefined): Target {
  if (!target) throw new UserError(msg('tap.no-target', 'This trace does not say which server it recorded.'));
  const shown =
    'url' in target
      ? { url: target.url, headers: [] }
      : { command: target.command, args: target.args, cwd: target.cwd, env: {} };
  if (!JSON.stringify(shown).includes(MASK)) return shown;
  throw new UserError(
    msg(
      'tap.target-masked',
      'The trace does not hold the secrets in this target. Connect to the server with + and type them.',
    ),
  );
}

function breakpointsOf({ taps }: Inspector, session: string) {
  const control = taps.breakpointsOf(session);
  if (control) return control;
  throw new UserError(msg('breakpoint.session-ended', 'This session has ended, so no message can be held.'));
}

const session = text;
const hold = wholeNumber;
const decision = v.variant('action', [
  v.object({ action: v.picklist(['continue', 'drop']) }),
  v.object({ action: v.picklist(['edit', 'answer']), text }),
  v.object({ action: v.literal('delay'), delayMs: v.number() }),
]);

export const tapOperations = {
  /** The entry of a host's config file that reaches this server through a tap. */
  tapEntry: operation(
    { host: v.picklist(HOST_IDS), name: text, target, watch: v.optional(v.boolean()) },
    ({ options, taps }: Inspector, given) => tapEntry(options.environment, given, taps.running),
  ),

  /** Starts a direct session with the tapped server, or returns the direct session that is already open. */
  startOwnSession: operation({ session }, ({ sessions, taps }: Inspector, { session }) => {
    const target = () => taps.links.get(session)?.target ?? visibleTarget(sessions.get(session).header.target);
    const own = taps.ownSessionOf(session) ?? sessions.start(target()).id;
    taps.ownSessions.set(session, own);
    return { session: own };
  }),

  setBreakpoints: operation({ session, filters: v.array(text) }, (inspector: Inspector, { session, filters }) =>
    breakpointsOf(inspector, session).set(filters),
  ),

  heldText: operation({ session, hold }, (inspector: Inspector, { session, hold }) =>
    breakpointsOf(inspector, session).textOf(hold),
  ),

  decideHeld: operation({ session, hold, decision }, (inspector: Inspector, { session, hold, decision }) =>
    breakpointsOf(inspector, session).decide(hold, decision),
  ),

  releaseHeld: operation({ session }, (inspector: Inspector, { session }) =>
    releaseHeld(
      inspector.sessions.get(session),
      breakpointsOf(inspector, session),
      msg('breakpoint.all-continued', 'You continued all held messages.'),
    ),
  ),
};
