import { t } from '@mcp-inspect/i18n/translate';
import { clip, stringAt } from '@mcp-inspect/json';
import { CHAT_LIMITS } from '@mcp-inspect/model';
import { CircleStop, Paperclip, SendHorizontal, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { readDraft, saveDraft, useDraftsLoaded } from '../../data/drafts.ts';
import { useSessionId } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { destinationText } from '../model/destination.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { type Attachment, MESSAGE_KEY, type MessageDraft, useMessageDraft } from './chat-state.ts';
import { MessageField } from './message-field.tsx';
import type { Sender } from './use-sender.ts';
import { dropNotes, type ViewNotes } from './view-notes.ts';

const AttachDialog = lazyWithSuspense(() => import('./attach-dialog.tsx'), 'AttachDialog');

const keyOf = ({ session, kind, id, arguments: args }: Attachment) => JSON.stringify([session, kind, id, args]);

function noteLabel({ kind, id, arguments: params }: Attachment): string {
  const tool = clip(id, 40);
  if (kind === 'view-context') return t('Context from the view of {tool}', { tool });
  return t('Message from the view of {tool}: {text}', {
    tool,
    text: clip(stringAt(params, ['content', 0, 'text']) ?? '…', 60),
  });
}

function Chip({ name, detail, onRemove }: { name: string; detail?: string; onRemove(): void }) {
  return (
    <li title={detail && clip(detail, 1000)} className="flex max-w-full items-center rounded-md bg-hover pl-2">
      <span className="truncate font-mono text-xs">{name}</span>
      <IconButton label={t('Remove {name}', { name })} icon={X} className="h-6!" onClick={onRemove} />
    </li>
  );
}

interface ComposerProps {
  sender: Sender;
  viewNotes: ViewNotes;
  /** Where the message goes. Absent while the chat is loading. */
  place?: { chat?: number; parent?: number; beside?: number };
}

export function Composer({ sender, viewNotes, place }: ComposerProps) {
  const session = useSessionId();
  const { endpoint } = useModelChoice();
  const [message, change] = useMessageDraft();
  const { text, attachments } = message;
  // Those that do not fit in this message wait for the next.
  const notes = useStore(viewNotes).slice(0, CHAT_LIMITS.attachments - attachments.length);
  const isLoaded = useDraftsLoaded();
  const [isAttaching, setAttaching] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const isNew = place !== undefined && place.chat === undefined;
  useEffect(() => {
    // The arrow keys must keep working in the tab bar and in the list of chats.
    const isBrowsing = document.activeElement?.matches('[role=tab]:focus-visible, select, [role=dialog] *');
    if (isNew && isLoaded && !isBrowsing) field.current?.focus();
  }, [isNew, isLoaded]);

  const hasMessage =
    text.trim() !== '' || attachments.length > 0 || notes.some(({ attachment }) => attachment.kind === 'view-message');
  const canSend = sender.canSend && place !== undefined && hasMessage;
  async function send() {
    if (!canSend) return;
    field.current?.focus();
    const all = [...notes.map(({ attachment }) => attachment), ...attachments];
    if (!(await sender.send({ text, attachments: all }, place))) return;
    dropNotes(viewNotes, (each) => notes.includes(each));
    // Keep what the user has typed since.
    const now = (readDraft(session, MESSAGE_KEY) as MessageDraft | undefined)?.text ?? '';
    const rest = now.startsWith(text) ? now.slice(text.length) : now;
    saveDraft({ session, key: MESSAGE_KEY, value: rest ? { text: rest, attachments: [] } : undefined });
  }
  const { stop } = sender;
  usePaletteActions([{ label: t('Stop the model'), isCurrent: true, disabled: !stop, run: () => stop?.() }]);
  const without = (attachment: Attachment) => attachments.filter((each) => keyOf(each) !== keyOf(attachment));

  return (
    <div className="shrink-0 space-y-1 border-t px-3 pt-2 pb-1">
      {attachments.length + notes.length > 0 && (
        <ul aria-label={t('Attachments')} className="flex max-h-20 flex-wrap gap-1 overflow-y-auto">
          {notes.map(({ key, attachment }) => (
            <Chip
              key={key}
              name={noteLabel(attachment)}
              detail={attachment.arguments}
              onRemove={() => dropNotes(viewNotes, (each) => each.key === key)}
            />
          ))}
          {attachments.map((each) => (
            <Chip
              key={keyOf(each)}
              name={clip(each.id)}
              detail={each.arguments}
              onRemove={() => change({ attachments: without(each) })}
            />
          ))}
        </ul>
      )}
      <div className="flex items-end gap-1.5">
        <IconButton
          label={t('Attach a resource or a prompt')}
          icon={Paperclip}
          disabled={!isLoaded || attachments.length >= CHAT_LIMITS.attachments}
          onClick={() => setAttaching(true)}
        />
        <MessageField
          ref={field}
          id="chat-message"
          aria-label={t('Message')}
          aria-describedby="chat-note"
          placeholder={t('Ask in your own words. Enter sends, Shift+Enter adds a line.')}
          disabled={!isLoaded}
          value={text}
          onChange={(next) => change({ text: next })}
          onSend={send}
        />
        {stop ? (
          <Button icon={CircleStop} className="min-w-19" onClick={stop}>
            {t('Stop')}
          </Button>
        ) : (
          <Button variant="primary" icon={SendHorizontal} className="min-w-19" disabled={!canSend} onClick={send}>
            {t('Send')}
          </Button>
        )}
      </div>
      <p id="chat-note" className="pl-8.5 text-xs wrap-anywhere text-muted">
        {sender.disabledReason ?? (endpoint && destinationText(endpoint))}
      </p>
      {isAttaching && (
        <AttachDialog
          onClose={() => setAttaching(false)}
          onAttach={(attachment) => {
            change({ attachments: [...without(attachment), attachment] });
            setAttaching(false);
          }}
        />
      )}
    </div>
  );
}
