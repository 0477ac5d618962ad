import type { Translatable } from '@mcp-inspect/i18n';
import { type BreakpointControl, decisionOfDraft, type HeldDraft, heldDraftKey } from '@mcp-inspect/tap/browser';
import type { HostedSession } from '../sessions/hosted-session.ts';

/** Releases every held frame in order, each with the edit or answer that was typed for it. */
export async function releaseHeld({ id, drafts }: HostedSession, control: BreakpointControl, reason: Translatable) {
  const wanted = control.state().held.filter(({ isCancelled }) => !isCancelled);
  const typed = wanted.map(({ hold }) => decisionOfDraft(drafts.get(heldDraftKey(id, hold)) as HeldDraft | undefined));
  const decided = wanted.slice(0, typed.findLastIndex(Boolean) + 1);
  // A frame may already have been released. The others must still be released then.
  await Promise.allSettled(
    decided.map(async ({ hold }, index) => control.decide(hold, typed[index] ?? { action: 'continue' })),
  );
  await control.releaseAll(reason);
}
