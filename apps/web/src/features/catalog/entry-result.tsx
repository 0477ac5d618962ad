import { t } from '@mcp-inspect/i18n/translate';
import { asObject, parsePlain, sliceAt, stringAt } from '@mcp-inspect/json';
import { type ListKind, viewUriOf } from '@mcp-inspect/protocol';
import type { Row } from '@mcp-inspect/trace';
import { replaceDraft } from '../../data/draft-undo.ts';
import { useDraft } from '../../data/drafts.ts';
import { draftKey, draftOfParams, type Expansions, expansionsKey } from '../../data/entry-draft.ts';
import type { EntryId } from '../../data/entry-id.ts';
import { useRoute } from '../../data/route.ts';
import { useIsLive, useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { EarlierRuns } from '../result/earlier-runs.tsx';
import { ResultPane } from '../result/result-pane.tsx';
import { useRereadOnChange } from './subscription.tsx';
import { useStartedRun } from './use-run.ts';

const HINTS: Partial<Record<ListKind, string>> = {
  tools: t('Click Run to call the tool with the arguments in the form.'),
  resources: t('Click Run to read the resource.'),
  templates: t('Fill in the variables, then click Run to read the resource.'),
  prompts: t('Click Run to get the prompt’s messages.'),
};

export function EntryResult({ entry, definition }: { entry: EntryId; definition?: string | null }) {
  const { kind, id } = entry;
  const { RerunBar } = useSlots();
  const session = useSessionId();
  const call = useSessionCall();
  const isLive = useIsLive();
  const runs = useLiveQuery('runs', { kind, id }).data;
  const chosen = Number(useRoute((route) => route.run));
  const started = useStartedRun(entry);
  const row = chosen || Math.max(started?.row ?? 0, runs?.[0]?.id ?? 0) || undefined;
  const [expansions] = useDraft<Expansions>(expansionsKey(entry));
  const isTemplate = kind === 'templates';
  useRereadOnChange(
    kind === 'resources' ? id : isTemplate ? runs?.[0]?.name : undefined,
    isTemplate ? id : undefined,
    runs,
  );

  async function restore(run: Row) {
    const first = (await call('exchange', { row: run.id }))?.delivered;
    const params =
      (first && (await call('valueText', { seq: first.seq, member: first.member, path: ['params'] }))) ?? undefined;
    const value = draftOfParams(params);
    if (isTemplate) {
      const expansion = expansions?.find(([uri]) => uri === stringAt(params, ['uri']));
      if (!expansion) throw new Error(t('The variables of this run were not saved. Fill in the form again.'));
      value.form = expansion[1] ?? undefined;
    }
    replaceDraft({ session, key: draftKey(entry), value });
  }

  const outputSchema = kind === 'tools' ? sliceAt(definition ?? undefined, ['outputSchema']) : undefined;
  const meta = kind === 'tools' ? sliceAt(definition ?? undefined, ['_meta']) : undefined;
  const hasView = meta !== undefined && viewUriOf({ _meta: asObject(parsePlain(meta)) }) !== undefined;
  // Drawing the view for each repeated call would add requests to the timing.
  const isRepeating = useSessionValue(({ live }) => live?.repeat?.status === 'running');
  const hint = isLive ? HINTS[kind] : t('The trace contains no request for this entry.');
  return (
    <ResultPane
      row={row}
      ended={started?.row === row ? started?.ended : undefined}
      outputSchema={outputSchema === 'null' ? undefined : outputSchema}
      toolWithView={hasView && !isRepeating ? id : undefined}
      hint={runs && hint}
    >
      {runs && runs.length > 0 && (
        <div className="@container relative shrink-0">
          <EarlierRuns runs={runs} shown={row} onRestore={kind === 'resources' ? undefined : restore} />
          {isLive && row && <RerunBar entry={entry} row={row} startedRow={started?.row} />}
        </div>
      )}
    </ResultPane>
  );
}
