import { sliceAt } from '@mcp-inspect/json/slices';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { CircleStop, Pencil, Repeat, TextCursorInput } from 'lucide-react';
import { hasForm, openInForm } from '../../data/open-in-form.ts';
import { useCanSend, useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { IconButton } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { toDraft, useComposerText } from './composer-draft.ts';
import { select, setComposing } from './log-state.ts';
import { wholeText } from './whole-body.ts';

/** The session sends the first by itself, and the second never ends. */
const NO_CALLS = ['initialize', 'subscriptions/listen'];

/** What can be done with something that the client sent. From a recording, it can only be saved; from a tap, also opened. */
export function RowActions({ exchange: { row, entries } }: { exchange: Exchange }) {
  const session = useSessionId();
  const call = useSessionCall();
  const { SaveCallButton } = useSlots();
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const isTap = useSessionValue(({ tap }) => tap !== undefined);
  const canSend = useCanSend();
  const [, setComposerText] = useComposerText();
  const [first] = entries;
  if (row.from !== 'client' || first?.type !== 'frame') return null;
  const isCall = row.kind === 'request' && !NO_CALLS.includes(row.method ?? '');
  const save = isCall && <SaveCallButton from={{ row: row.id }} />;
  if (!isLive && !isTap) return save;

  const cancel = () => attempt(() => call('cancel', { row: row.id }));
  const replay = () => attempt(async () => select((await call('replay', { row: row.id })).row));
  const edit = () =>
    attempt(async () => {
      setComposerText(toDraft(await wholeText(call, first)));
      setComposing(true);
    });
  const toForm = () =>
    attempt(async () => {
      const params = sliceAt(await wholeText(call, first), ['params']);
      openInForm({ session, method: row.method ?? '', params });
    });
  return (
    <>
      {isLive && row.status === 'pending' && !row.probe && (
        <IconButton label="Stop waiting" icon={CircleStop} onClick={cancel} />
      )}
      {isLive && row.kind === 'request' && (
        <IconButton label="Replay" icon={Repeat} disabled={!canSend} onClick={replay} />
      )}
      {isLive && <IconButton label="Edit and resend" icon={Pencil} onClick={edit} />}
      {hasForm(row.method) && <IconButton label="Open in form" icon={TextCursorInput} onClick={toForm} />}
      {save}
    </>
  );
}
