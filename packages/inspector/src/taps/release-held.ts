import type { Translatable } from '@mcp-inspect/i18n';
import { type BreakpointControl, decisionOfDraft, type HeldDraft, heldDraftKey } from '@mcp-inspect/tap/browser';
import type { HostedSession } from '../sessions/hosted-session.ts';

/** Releases every held frame in order, each with the edit or answer that was typed for it. */
export async function releaseHeld({ id, drafts }: HostedSession, control: BreakpointControl, reason: Translatable) {
  const pending = control.state().held.filter(({ isCancelled }) => !isCancelled);
  const decisions = pending.map(({ hold }) =>
    decisionOfDraft(drafts.get(heldDraftKey(id, hold)) as HeldDraft | undefined),
  );
  const decided = pending.slice(0, decisions.findLastIndex(Boolean) + 1);
  // `decide` fails for a frame that was already released. Use `allSettled`, so that the other frames are still
  // released.
  await Promise.allSettled(
    decided.map(async ({ hold }, index) => control.decide(hold, decisions[index] ?? { action: 'continue' })),
  );
  await control.releaseAll(reason);
}
