import { t } from '@mcp-inspect/i18n/translate';
import { sliceAt } from '@mcp-inspect/json';
import type { Exchange } from '@mcp-inspect/trace';
import { CircleStop, CornerLeftUp, Pencil, Repeat, TextCursorInput } from 'lucide-react';
import { hasForm, openInForm } from '../../data/open-in-form.ts';
import { useCanSend, useIsLive, useIsTap, useSessionCall, useSessionId } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { IconButton } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { toComposerText, useComposerText } from './composer-draft.ts';
import { select, setComposing } from './log-state.ts';
import { fetchBodyText } from './whole-body.ts';

/** These make no sense as saved calls: `initialize` is sent automatically, and the others never end. */
const UNSAVABLE_METHODS = ['initialize', 'subscriptions/listen', 'events/stream'];

/** Buttons for a frame that the client sent. A recording allows only saving, and a tap also allows Open in form. */
export function RowActions({ exchange: { row, entries, delivered } }: { exchange: Exchange }) {
  const session = useSessionId();
  const call = useSessionCall();
  const { SaveCallButton } = useSlots();
  const isLive = useIsLive();
  const isTap = useIsTap();
  const canSend = useCanSend();
  const [, setComposerText] = useComposerText();
  const [first] = entries;
  if (row.kind === 'app' && row.callRow)
    return (
      <IconButton label={t('Go to the call of this view')} icon={CornerLeftUp} onClick={() => select(row.callRow)} />
    );
  if (row.from !== 'client' || first?.type !== 'frame') return null;
  const canSave = row.kind === 'request' && !UNSAVABLE_METHODS.includes(row.method ?? '');
  const save = canSave && <SaveCallButton from={{ row: row.id }} />;
  if (!isLive && !isTap) return save;

  const cancel = () => attempt(() => call('cancel', { row: row.id }));
  const replay = () => attempt(async () => select((await call('replay', { row: row.id })).row));
  const edit = () =>
    attempt(async () => {
      setComposerText(toComposerText(await fetchBodyText(call, delivered)));
      setComposing(true);
    });
  const openForm = () =>
    attempt(async () => {
      const params = sliceAt(await fetchBodyText(call, delivered), ['params']);
      openInForm({ session, method: row.method ?? '', params });
    });
  return (
    <>
      {isLive && row.status === 'pending' && !row.probe && (
        <IconButton label={t('Stop waiting')} icon={CircleStop} onClick={cancel} />
      )}
      {isLive && row.kind === 'request' && (
        <IconButton label={t('Replay')} icon={Repeat} disabled={!canSend} onClick={replay} />
      )}
      {isLive && <IconButton label={t('Edit and resend')} icon={Pencil} onClick={edit} />}
      {hasForm(row.method) && <IconButton label={t('Open in form')} icon={TextCursorInput} onClick={openForm} />}
      {save}
    </>
  );
}
