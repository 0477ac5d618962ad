import { t } from '@mcp-inspect/i18n/translate';
import { clip, membersOf, objectText, sliceAt, stringAt, typeOf, withMember } from '@mcp-inspect/json';
import { Play } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useUndoableDraft } from '../../data/draft-undo.ts';
import { useDraft, useDraftsLoaded } from '../../data/drafts.ts';
import { draftKey, type EntryDraft, prepareRequest, schemaOf } from '../../data/entry-draft.ts';
import { type EntryId, entryKey, useEntryToFocus } from '../../data/entry-id.ts';
import {
  useDisabledReason,
  useIsLive,
  useIsTap,
  useSessionCall,
  useSessionId,
  useSessionValue,
} from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useSlots } from '../../data/slots.ts';
import { DestructiveBadge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { ButtonKeys } from '../../ui/kbd.tsx';
import { COMMAND_KEY, useRunShortcut } from '../../ui/keys.ts';
import { Notice } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt, toast } from '../../ui/toasts.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { CopyMenu } from './copy-menu.tsx';
import { EntryAbout, EntrySchema } from './entry-about.tsx';
import { ExtraParams } from './extra-params.tsx';
import { RequestPreview } from './request-preview.tsx';
import { SubscribeButton } from './subscription.tsx';
import { useRun } from './use-run.ts';

const VIEW_LABELS = { form: t('Form'), json: 'JSON', schema: t('Schema'), model: t('Model') };
type View = keyof typeof VIEW_LABELS;
const viewState = sessionStore<{ view: View }>({ view: 'form' });
const FIRST_FIELD = '[data-form] :is(input:not([type=file]), textarea, select, [contenteditable]):not(:disabled)';
const SHORTCUT = `${COMMAND_KEY} ↵`;

function completionParams({ kind, id }: EntryId, name: string, value: string, args: string | undefined): string {
  const ref = kind === 'prompts' ? { type: 'ref/prompt', name: id } : { type: 'ref/resource', uri: id };
  const others = membersOf(args).filter(([key, text]) => key !== name && typeOf(text) === 'string' && text !== '""');
  const context = others.length > 0 ? objectText({ arguments: objectText(others) }) : undefined;
  return withMember(JSON.stringify({ ref, argument: { name, value } }), 'context', context);
}

/** `definition` is null if the server does not list the entry, and undefined until that is known. */
export function EntryPane({ entry, definition }: { entry: EntryId; definition?: string | null }) {
  const { kind, id } = entry;
  const { ExerciseButton, FindingNotes, ModelView, OwnSessionButton, SaveCallButton } = useSlots();
  const session = useSessionId();
  const call = useSessionCall();
  const [draft] = useDraft<EntryDraft>(draftKey(entry));
  const { edit: setDraft, replace, undo } = useUndoableDraft<EntryDraft>(draftKey(entry));
  const loaded = useDraftsLoaded() && definition !== undefined;
  const schema = useMemo(() => schemaOf(entry, definition ?? null), [entry, definition]);
  const prepared = useMemo(() => prepareRequest(entry, schema, draft), [entry, schema, draft]);
  const { args, problem } = prepared;
  const request = loaded ? prepared.request : undefined;
  const views: View[] = schema === undefined ? ['form', 'schema'] : ['form', 'json', 'schema'];
  if (kind === 'tools') views.push('model');
  const view = viewState.useValue((state) => (views.includes(state.view) ? state.view : 'form'));

  const isProxyConnected = useBackend(({ socketStatus }) => socketStatus !== 'lost');
  const disabledReason =
    useDisabledReason() ?? (isProxyConnected ? undefined : t('This page has lost its connection to mcp-inspect.'));
  const send = useRun(entry);
  const canRun = request !== undefined && !disabledReason;
  const run = () => canRun && attempt(() => send(request, draft?.form));
  useRunShortcut(run);
  // Keep Run in the palette even when it is disabled. Otherwise typing "run" and Enter would run all saved calls.
  const runOrExplain = () => (canRun ? run() : toast(disabledReason ?? problem ?? t('Loading…'), { failed: true }));
  usePaletteActions([
    { label: t('Run {name}', { name: clip(id, 60) }), detail: SHORTCUT, isCurrent: true, run: runOrExplain },
  ]);

  const body = useRef<HTMLDivElement>(null);
  const takesFocus = useEntryToFocus(({ key }) => key === entryKey(entry)) && loaded;
  useEffect(() => {
    if (!takesFocus) return;
    useEntryToFocus.setState({ key: undefined });
    (body.current?.querySelector<HTMLElement>(FIRST_FIELD) ?? body.current)?.focus();
  }, [takesFocus]);

  const hasCompletions = useSessionValue(
    ({ overview }) => overview.capabilities.includes('completions') || overview.revision === '2024-11-05',
  );
  const suggest = async (name: string, typed: string) =>
    (await call('complete', { params: completionParams(entry, name, typed, args) })).values;
  const hint = (name: string) => sliceAt(definition ?? undefined, ['annotations', name]) === 'true';
  const destructive = kind === 'tools' && hint('destructiveHint') && !hint('readOnlyHint');
  const uri = stringAt(request?.params, ['uri']);
  const isLive = useIsLive();
  const isTap = useIsTap();
  const canSubscribe = isLive && uri !== undefined;

  return (
    <section
      aria-label={t('Selected {kind, select, tools {tool} resources {resource} templates {template} other {prompt}}', {
        kind,
      })}
      className="flex h-full flex-col"
    >
      <div className="toolbar">
        <h2 className="min-w-0 flex-1 truncate font-mono font-semibold" title={clip(id)}>
          {clip(id) || t('(no name)')}
        </h2>
        <Segmented
          label={t('Show')}
          options={views}
          labels={VIEW_LABELS}
          value={view}
          onChange={(next) => viewState.set(session, { view: next })}
        />
      </div>
      <div ref={body} tabIndex={-1} className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {definition === null && (
          <Notice
            tone={kind === 'resources' ? 'neutral' : 'warn'}
            title={t(
              'The server does not list this {kind, select, tools {tool} resources {resource} templates {template} other {prompt}}',
              { kind },
            )}
          >
            {t('You can still send a request for it.')}
          </Notice>
        )}
        {loaded && !id && (
          <Notice
            tone="warn"
            title={t(
              'This {kind, select, tools {tool} resources {resource} templates {template} other {prompt}} has no name or address',
              { kind },
            )}
          >
            {t('Open Schema to see what the server sent.')}
          </Notice>
        )}
        {entry.occurrence > 0 && id && (
          <Notice tone="warn" title={t('An earlier entry has the same name')}>
            {t('A request cannot choose between them. Give each one a different name.')}
          </Notice>
        )}
        <FindingNotes subject={{ kind, id, occurrence: entry.occurrence }} />
        {definition &&
          view !== 'model' &&
          (view === 'schema' ? <EntrySchema definition={definition} /> : <EntryAbout definition={definition} />)}
        {definition && view === 'model' && <ModelView entry={entry} definition={definition} />}
        {loaded && (view === 'form' || view === 'json') && (
          <>
            {schema !== undefined && (
              <SchemaForm
                schema={schema}
                mode={view === 'form' ? 'Form' : 'JSON'}
                draft={draft?.form}
                onChange={(form) => setDraft({ ...draft, form })}
                history={{ replace: (form) => replace({ ...draft, form }), undo }}
                singleLine={kind === 'templates'}
                suggest={kind !== 'tools' && hasCompletions && !disabledReason ? suggest : undefined}
              />
            )}
            <ExtraParams
              definition={definition}
              extra={draft?.extra}
              onChange={(extra) => setDraft({ ...draft, extra })}
            />
            <RequestPreview
              request={request}
              problem={problem}
              meta={draft?.meta}
              onMetaChange={(meta) => setDraft({ ...draft, meta })}
            />
          </>
        )}
      </div>
      <div className="@container flex min-h-10 shrink-0 flex-wrap items-center gap-x-1 border-t py-1 pr-3 pl-1.5">
        <CopyMenu request={request} />
        <SaveCallButton from={request && { ...request, withReply: true }} />
        {kind === 'tools' && definition && isLive && <ExerciseButton entry={entry} />}
        {canSubscribe && <SubscribeButton uri={uri} />}
        <span className="flex-1" />
        <p
          id="run-disabled-reason"
          className="max-w-1/2 px-1 text-right text-xs text-muted empty:hidden @max-lg:order-first @max-lg:max-w-none @max-lg:basis-full @max-lg:pb-1"
        >
          {disabledReason ?? (problem && t('Finish the request first.'))}
        </p>
        {destructive && <DestructiveBadge />}
        {isTap && <OwnSessionButton request={request} />}
        <Button
          hidden={isTap}
          variant={destructive ? 'danger' : 'primary'}
          icon={Play}
          disabled={!canRun}
          aria-describedby="run-disabled-reason"
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={run}
        >
          {t('Run')}
          <ButtonKeys keys={SHORTCUT} className="-mr-1" />
        </Button>
      </div>
    </section>
  );
}
