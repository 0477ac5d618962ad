import type { RequestDraft, ResultOf } from '@mcp-inspect/inspector/contract';
import { stringAt } from '@mcp-inspect/json';
import type { FormDraft } from '@mcp-inspect/schema';
import { useDraft } from '../../data/drafts.ts';
import { type Expansions, expansionsKey } from '../../data/entry-draft.ts';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { navigate } from '../../data/route.ts';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';

const MAX_EXPANSIONS = 50;

/** The call that Run last started. Its result can be shown before the list of runs is updated. */
const lastStarted = sessionStore<{ key?: string; run?: ResultOf<'request'> }>({});

export function useStartedRun(entry: EntryId): ResultOf<'request'> | undefined {
  return lastStarted.useValue((started) => (started.key === entryKey(entry) ? started.run : undefined));
}

export function useRun(entry: EntryId): (request: RequestDraft, form: FormDraft | undefined) => Promise<void> {
  const call = useSessionCall();
  const session = useSessionId();
  const [expansions = [], setExpansions] = useDraft<Expansions>(expansionsKey(entry));
  return async (request, form) => {
    lastStarted.set(session, { key: entryKey(entry), run: await call('request', request) });
    navigate({ run: undefined });
    if (entry.kind !== 'templates') return;
    const uri = stringAt(request.params, ['uri']) ?? '';
    const others = expansions.filter(([other]) => other !== uri).slice(0, MAX_EXPANSIONS - 1);
    setExpansions([[uri, form ?? null], ...others]);
  };
}
