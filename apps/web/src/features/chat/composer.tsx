import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { CHAT_LIMITS } from '@mcp-inspect/model';
import { Paperclip, SendHorizontal, Square, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { readDraft, saveDraft, useDraftsLoaded } from '../../data/drafts.ts';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { attempt } from '../../ui/toasts.tsx';
import { destinationText } from '../model/destination.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { type Attachment, MESSAGE_KEY, type MessageDraft, useMessageDraft } from './chat-state.ts';
import { MessageField } from './message-field.tsx';
import type { Sender } from './use-sender.ts';

const AttachDialog = lazyWithSuspense(() => import('./attach-dialog.tsx'), 'AttachDialog');

const keyOf = ({ session, kind, id, arguments: args }: Attachment) => JSON.stringify([session, kind, id, args]);

interface ComposerProps {
  sender: Sender;
  /** Where the message goes. Absent while the chat is loading. */
  place?: { chat?: number; parent?: number; beside?: number };
  isAnswering: boolean;
}

export function Composer({ sender, place, isAnswering }: ComposerProps) {
  const session = useSessionId();
  const call = useSessionCall();
  const { endpoint } = useModelChoice();
  const [message, change] = useMessageDraft();
  const { text, attachments } = message;
  const isLoaded = useDraftsLoaded();
  const [isAttaching, setAttaching] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const isNew = place !== undefined && place.chat === undefined;
  useEffect(() => {
    // The arrow keys must keep working in the tab bar and in the list of chats.
    const isBrowsing = document.activeElement?.matches('[role=tab]:focus-visible, select, [role=dialog] *');
    if (isNew && isLoaded && !isBrowsing) field.current?.focus();
  }, [isNew, isLoaded]);

  const canSend = sender.canSend && place !== undefined && (text.trim() !== '' || attachments.length > 0);
  async function send() {
    if (!canSend) return;
    field.current?.focus();
    if (!(await sender.send(message, place))) return;
    // Keep what the user has typed since.
    const now = (readDraft(session, MESSAGE_KEY) as MessageDraft | undefined)?.text ?? '';
    const rest = now.startsWith(text) ? now.slice(text.length) : now;
    saveDraft({ session, key: MESSAGE_KEY, value: rest ? { text: rest, attachments: [] } : undefined });
  }
  const canStop = isAnswering || sender.isSending;
  const stop = () => attempt(() => call('chatStop', { chat: place?.chat }));
  usePaletteActions([{ label: t('Stop the model'), isCurrent: true, disabled: !canStop, run: stop }]);
  const without = (attachment: Attachment) => attachments.filter((each) => keyOf(each) !== keyOf(attachment));

  return (
    <div className="shrink-0 space-y-1 border-t px-3 pt-2 pb-1">
      {attachments.length > 0 && (
        <ul aria-label={t('Attachments')} className="flex flex-wrap gap-1">
          {attachments.map((each) => (
            <li
              key={keyOf(each)}
              title={each.arguments}
              className="flex max-w-full items-center rounded-md bg-hover pl-2"
            >
              <span className="truncate font-mono text-xs">{clip(each.id)}</span>
              <IconButton
                label={t('Remove {name}', { name: clip(each.id) })}
                icon={X}
                className="h-6!"
                onClick={() => change({ attachments: without(each) })}
              />
            </li>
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
        {canStop ? (
          <Button icon={Square} className="w-19" onClick={stop}>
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
