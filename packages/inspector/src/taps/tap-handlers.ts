import { msg } from '@mcp-inspect/i18n/translatable';
import { MASK } from '@mcp-inspect/protocol/mask';
import type { Target } from '@mcp-inspect/protocol/target';
import type { Handlers } from '../api.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { TapActions, TapSessionActions } from './tap-contract.ts';
import { tapEntry } from './tap-entry.ts';
import type { Taps } from './taps.ts';

/** A file may come from anyone, so only what the page showed of its target is used. */
function shownPart(target: Target | undefined): Target {
  if (!target) throw new Error('This trace does not say which server it is of.');
  const shown =
    'url' in target
      ? { url: target.url, headers: [] }
      : { command: target.command, args: target.args, cwd: target.cwd, env: {} };
  if (!JSON.stringify(shown).includes(MASK)) return shown;
  throw new Error('The trace does not hold the secrets in this target. Connect to the server with + and type them.');
}

export function tapHandlers(sessions: Sessions, taps: Taps): Pick<Handlers, keyof (TapActions & TapSessionActions)> {
  function breakpoints(session: string) {
    const control = taps.breakpointsOf(session);
    if (!control) throw new Error('Nothing flows through this session any more, so nothing can be held.');
    return control;
  }
  return {
    tapEntry: ({ host, name, target }) => tapEntry(host, name, target),

    startOwnSession({ session }) {
      const target = () => taps.links.get(session)?.target ?? shownPart(sessions.get(session).header.target);
      const own = taps.ownSessionOf(session) ?? sessions.start(target()).id;
      taps.ownSessions.set(session, own);
      return { session: own };
    },

    setBreakpoints: ({ session, filters }) => breakpoints(session).set(filters),
    heldText: ({ session, hold }) => breakpoints(session).textOf(hold),
    decideHeld: ({ session, hold, decision }) => breakpoints(session).decide(hold, decision),
    releaseHeld: ({ session }) =>
      breakpoints(session).releaseAll(msg('breakpoint.all-continued', 'You continued all held messages.')),
  };
}
