import { t } from '@mcp-inspect/i18n/translate';
import { clip, stringAt } from '@mcp-inspect/json';
import { useMemo, useState } from 'react';
import { useDraft, useDraftsLoaded, useFetchDrafts } from '../../data/drafts.ts';
import { draftKey, type EntryDraft, prepareRequest, schemaOf } from '../../data/entry-draft.ts';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { useCatalogVersion, useSessionId } from '../../data/session.ts';
import { SessionScope } from '../../data/session-scope.tsx';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { type Attachment, useChatServers } from './chat-state.ts';
import { useServerName } from './server-name.ts';

const TABS = ['resources', 'prompts'] as const;
const TAB_LABELS = { resources: t('Resources'), prompts: t('Prompts') };

type OnAttach = (attachment: Attachment) => void;

/** It shares its values with the entry's form in the Resources or Prompts tab. */
function AttachmentForm({ entry, onAttach }: { entry: EntryId; onAttach: OnAttach }) {
  const { kind, id, occurrence } = entry;
  const definition = useQuery('definition', { kind, id, occurrence }).data;
  const [draft, setDraft] = useDraft<EntryDraft>(draftKey(entry));
  if (!useDraftsLoaded() || definition === undefined) return null;
  const schema = schemaOf(entry, definition);
  const { request, args } = prepareRequest(entry, schema, { form: draft?.form });
  const attach = () =>
    onAttach(
      kind === 'prompts'
        ? { kind: 'prompt', id, arguments: args }
        : { kind: 'resource', id: stringAt(request?.params, ['uri']) ?? id },
    );
  return (
    <>
      <div className="min-h-0 flex-1 space-y-2 overflow-y-auto p-3">
        <h3 className="font-mono font-semibold wrap-anywhere">{clip(id)}</h3>
        <p className="wrap-anywhere text-muted">
          {clip(stringAt(definition ?? undefined, ['description']) ?? '', 600)}
        </p>
        {schema !== undefined && (
          <SchemaForm
            schema={schema}
            mode="Form"
            singleLine={kind === 'templates'}
            draft={draft?.form}
            onChange={(form) => setDraft({ ...draft, form })}
          />
        )}
      </div>
      <div className="flex items-center gap-2 border-t py-1.5 pr-1.5 pl-3">
        <p className="flex-1 text-xs text-muted">{t('It is fetched from the server when you send the message.')}</p>
        <Button variant="primary" disabled={!request} onClick={attach}>
          {t('Attach')}
        </Button>
      </div>
    </>
  );
}

function Entries({ tab, onAttach }: { tab: (typeof TABS)[number]; onAttach: OnAttach }) {
  useFetchDrafts();
  const { EntryList } = useSlots();
  const version = useCatalogVersion();
  const main = useQuery('catalog', { kind: tab }, version).data;
  const templates = useQuery('catalog', tab === 'resources' ? { kind: 'templates' } : undefined, version).data;
  const entries = useMemo(
    () => [...listEntries(tab, main?.items), ...listEntries('templates', templates?.items)],
    [tab, main, templates],
  );
  const [selected = entries[0], setSelected] = useState<EntryId>();
  if (main === undefined) return null;
  if (!selected) {
    return <EmptyState title={t('This server lists no {tab, select, prompts {prompts} other {resources}}', { tab })} />;
  }
  return (
    <div className="grid h-full grid-cols-[2fr_3fr] grid-rows-1 divide-x *:min-h-0 *:min-w-0">
      <EntryList tab={tab} entries={entries} selected={selected} onShow={(entry) => setSelected(entry)} />
      <div className="flex flex-col">
        <AttachmentForm key={entryKey(selected)} entry={selected} onAttach={onAttach} />
      </div>
    </div>
  );
}

const ServerOption = ({ session }: { session: string }) => <option value={session}>{useServerName(session)}</option>;

export function AttachDialog({ onAttach, onClose }: { onAttach: OnAttach; onClose(): void }) {
  const own = useSessionId();
  const servers = useChatServers();
  const [session, setSession] = useState(own);
  const [tab, setTab] = useState<(typeof TABS)[number]>('resources');
  return (
    <Dialog wide title={t('Attach a resource or a prompt')} onClose={onClose}>
      <div className="flex items-center gap-3">
        <Segmented label={t('Kind')} options={TABS} labels={TAB_LABELS} value={tab} onChange={(next) => setTab(next)} />
        {servers.length > 1 && (
          <select
            aria-label={t('Server')}
            className="field"
            value={session}
            onChange={({ target }) => setSession(target.value)}
          >
            {servers.map((id) => (
              <ServerOption key={id} session={id} />
            ))}
          </select>
        )}
      </div>
      <div className="h-96 overflow-clip rounded-md border">
        <SessionScope id={session}>
          <Entries
            key={`${session} ${tab}`}
            tab={tab}
            onAttach={(attachment) => onAttach(session === own ? attachment : { ...attachment, session })}
          />
        </SessionScope>
      </div>
    </Dialog>
  );
}
