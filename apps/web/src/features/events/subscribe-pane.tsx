import { t, translate } from '@mcp-inspect/i18n/translate';
import { asArray, clip, indent, parsePlain, sliceAt, stringAt } from '@mcp-inspect/json';
import { DELIVERY_MODES, type DeliveryMode } from '@mcp-inspect/protocol';
import { draftToJson, type FormDraft } from '@mcp-inspect/schema';
import { Radio } from 'lucide-react';
import { useState } from 'react';
import { useDraft, useDraftsLoaded } from '../../data/drafts.ts';
import { schemaOf } from '../../data/entry-draft.ts';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { navigate } from '../../data/route.ts';
import { useCatalogVersion, useDisabledReason, useSessionCall } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { useRunShortcut } from '../../ui/keys.ts';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { TextCard } from '../result/text-card.tsx';
import { MODE_LABELS } from './labels.ts';

/** These two shapes are stored on disk. */
interface TypeDraft {
  form?: FormDraft;
  mode?: string;
  cursor?: string;
}
interface ReceiverDraft {
  port?: string;
  publicUrl?: string;
}

const VIEW_LABELS = { form: t('Form'), json: 'JSON', schema: t('Schema') };
const VIEWS = ['form', 'json', 'schema'] as const;
const MODE_HINTS: Record<DeliveryMode, string> = {
  poll: t('mcp-inspect asks for new events, as often as the server recommends.'),
  push: t('One request stays open, and the server sends events on it.'),
  webhook: t('The server posts signed events to a receiver on this machine.'),
};

interface TextFieldProps {
  label: string;
  hint?: string;
  error?: string;
  placeholder: string;
  value?: string;
  onChange(value: string): void;
}

const TextField = ({ placeholder, value = '', onChange, ...labels }: TextFieldProps) => (
  <Labelled {...labels}>
    {(control) => (
      <input
        {...control}
        className="field font-mono"
        spellCheck={false}
        placeholder={placeholder}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    )}
  </Labelled>
);

export function SubscribePane({ entry }: { entry: EntryId }) {
  const { kind, id, occurrence } = entry;
  const { FindingNotes } = useSlots();
  const call = useSessionCall();
  const version = useCatalogVersion();
  const definition = useQuery('definition', { kind, id, occurrence }, version).data;
  const [draft, setDraft] = useDraft<TypeDraft>(`event-type ${id}`);
  const [receiver, setReceiver] = useDraft<ReceiverDraft>('event-receiver');
  const [view, setView] = useState<(typeof VIEWS)[number]>('form');
  const isLoaded = useDraftsLoaded() && definition !== undefined;

  const listed = definition ?? undefined;
  const schema = schemaOf(entry, definition ?? null) ?? '{}';
  const delivery = asArray(parsePlain(sliceAt(listed, ['delivery']) ?? ''));
  const offered = DELIVERY_MODES.filter((each) => delivery.includes(each));
  const modes = offered.length > 0 ? offered : DELIVERY_MODES;
  const mode = modes.find((each) => each === draft?.mode) ?? modes[0] ?? 'poll';
  const args = draftToJson(schema, draft?.form);
  const portText = mode === 'webhook' ? receiver?.port?.trim() : undefined;
  const port = portText ? Number(portText) : undefined;
  const isPort = port === undefined || (Number.isInteger(port) && port >= 1 && port <= 65_535);
  const portProblem = isPort ? undefined : t('Write a port from 1 to 65535.');
  const disabledReason = useDisabledReason() ?? ('problem' in args ? translate(args.problem) : portProblem);

  async function subscribe() {
    if (disabledReason || !isLoaded || 'problem' in args) return;
    const publicUrl = (mode === 'webhook' && receiver?.publicUrl?.trim()) || undefined;
    const request = { name: id, mode, arguments: args.text, cursor: draft?.cursor || undefined, port, publicUrl };
    navigate({ item: entryKey(entry), run: String(await call('subscribeToEvents', request)) });
  }
  useRunShortcut(() => attempt(subscribe));

  return (
    <section aria-label={t('Selected event type')} className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="min-w-0 flex-1 truncate font-mono font-semibold">{clip(id) || t('(no name)')}</h2>
        <Segmented
          label={t('Show')}
          options={VIEWS}
          labels={VIEW_LABELS}
          value={view}
          onChange={(next) => setView(next)}
        />
      </div>
      <div className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {definition === null && <Notice tone="warn" title={t('The server does not list this event type')} />}
        <FindingNotes subject={{ kind, id, occurrence }} />
        <p className="whitespace-pre-line wrap-anywhere empty:hidden">
          {clip(stringAt(listed, ['description']) ?? '', 2000)}
        </p>
        {view === 'schema' && listed && <TextCard label={t('as listed')} text={indent(listed)} format="json" />}
        {view !== 'schema' && isLoaded && (
          <>
            <SchemaForm
              schema={schema}
              mode={view === 'form' ? 'Form' : 'JSON'}
              draft={draft?.form}
              onChange={(form) => setDraft({ ...draft, form })}
            />
            <div className="space-y-3 border-t pt-3">
              <TextField
                label={t('Start from cursor')}
                placeholder={t('now')}
                value={draft?.cursor}
                onChange={(cursor) => setDraft({ ...draft, cursor })}
              />
              {mode === 'webhook' && (
                <>
                  <TextField
                    label={t('Receiver port')}
                    placeholder={t('5280, or the next free one')}
                    error={portProblem}
                    value={receiver?.port}
                    onChange={(text) => setReceiver({ ...receiver, port: text })}
                  />
                  <TextField
                    label={t('Public address')}
                    placeholder="https://…"
                    hint={t('Only for a server on another machine: a tunnel that forwards to the receiver.')}
                    value={receiver?.publicUrl}
                    onChange={(publicUrl) => setReceiver({ ...receiver, publicUrl })}
                  />
                </>
              )}
            </div>
          </>
        )}
      </div>
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-1.5 border-t px-3 py-1.5">
        <p id="subscribe-note" className="basis-full text-xs text-muted">
          {disabledReason ?? MODE_HINTS[mode]}
        </p>
        <Segmented
          label={t('Delivery')}
          options={modes}
          labels={MODE_LABELS}
          value={mode}
          onChange={(next) => setDraft({ ...draft, mode: next })}
        />
        <Button
          variant="primary"
          icon={Radio}
          disabled={!isLoaded || disabledReason !== undefined}
          aria-describedby="subscribe-note"
          onClick={() => attempt(subscribe)}
        >
          {t('Subscribe')}
        </Button>
      </div>
    </section>
  );
}
