import { t } from '@mcp-inspect/i18n/translate';
import type { TurnView } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import { Pencil, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSlots } from '../../data/slots.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { useEdit } from './chat-state.ts';
import { Given } from './given.tsx';
import { MessageField } from './message-field.tsx';
import { StreamedText } from './streamed-text.tsx';
import { askAgain, type Sender } from './use-sender.ts';

function attachmentLabel(kind: TurnView['attachments'][number]['kind'], id: string): string {
  if (kind === 'view-context') return t('Context from the view of {tool}', { tool: id });
  if (kind === 'view-message') return t('Message from the view of {tool}', { tool: id });
  return t('{kind, select, prompt {Prompt} other {Resource}} {id}', { kind, id });
}

export function UserMessage({ turn, sender, versions }: { turn: TurnView; sender?: Sender; versions?: ReactNode }) {
  const [edited, setEdited] = useEdit<string>(`turn ${turn.id}`);
  const { SaveCaseButton } = useSlots();
  const isEditing = sender !== undefined && edited !== undefined;
  const canSendEdit = sender?.canSend && (Boolean(edited?.trim()) || turn.attachments.length > 0);
  async function sendEdit() {
    if (sender && canSendEdit && (await askAgain(sender, turn, edited))) setEdited(undefined);
  }
  return (
    <div className="rounded-md bg-hover py-0.5 pr-1 pl-2.5">
      {isEditing ? (
        <div className="space-y-1.5 py-1.5 pr-1.5">
          <MessageField
            autoFocus
            aria-label={t('Edited message')}
            value={edited}
            onChange={setEdited}
            onSend={sendEdit}
          />
          <div className="flex flex-wrap items-center gap-1.5">
            <Button variant="primary" disabled={!canSendEdit} onClick={sendEdit}>
              {t('Send as a new version')}
            </Button>
            <Button onClick={() => setEdited(undefined)}>{t('Cancel')}</Button>
            <span className="text-xs text-muted">{sender.disabledReason ?? t('The old version is kept.')}</span>
          </div>
        </div>
      ) : (
        <div className="flex flex-wrap items-start justify-end gap-x-2">
          <span className="caption leading-7">{t('You')}</span>
          <div className="min-w-0 flex-1 basis-44 py-1 font-medium">
            <StreamedText text={turn.text} isPlain />
          </div>
          <div className="flex items-center">
            {versions}
            {sender && (
              <>
                <IconButton label={t('Edit this message')} icon={Pencil} onClick={() => setEdited(turn.text)} />
                <IconButton
                  label={t('Ask again')}
                  icon={RotateCw}
                  disabled={!sender.canSend}
                  onClick={() => askAgain(sender, turn)}
                />
                <SaveCaseButton turn={turn} />
              </>
            )}
          </div>
        </div>
      )}
      {turn.attachments.map(({ kind, id, given }, index) => (
        <Given
          // biome-ignore lint/suspicious/noArrayIndexKey: a turn's attachments never change
          key={index}
          label={attachmentLabel(kind, clip(id))}
          isOpenByDefault={kind === 'view-message'}
          given={given}
          source={{ id: turn.id, attachment: index }}
        />
      ))}
    </div>
  );
}
