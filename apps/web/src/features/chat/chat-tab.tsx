import { t } from '@mcp-inspect/i18n/translate';
import type { ChatSummary } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import { MessagesSquare, Plus } from 'lucide-react';
import { memo, type ReactNode, useEffect, useState } from 'react';
import { navigate } from '../../data/route.ts';
import { useIsLive, useSessionId } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState } from '../../ui/notice.tsx';
import { usePaletteActions } from '../../ui/palette-actions.ts';
import { Panes } from '../../ui/panes.tsx';
import { ModelPicker } from '../model/model-picker.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { branchThrough, isActive } from './branches.ts';
import { chatView, NEW_CHAT, showNewChat, showTurn, useSelection } from './chat-state.ts';
import { ChatTurns } from './chat-turns.tsx';
import { Composer } from './composer.tsx';
import { FirstSteps } from './first-steps.tsx';
import { SetupPane } from './setup-pane.tsx';
import { useSender } from './use-sender.ts';
import { createViewNotes, ViewNotesContext } from './view-notes.ts';

/** The chat in the address. With none there, it is the one last shown, or else the newest. */
function useShownChat() {
  const session = useSessionId();
  const { item, turn, beside } = useSelection();
  const { data: chats, error } = useLiveQuery('chats', {});
  const { data, latest } = useLiveQuery('chat', turn ? { id: turn } : undefined);
  const fallback = chats && (chats[0] ? `chat/${chats[0].id}` : NEW_CHAT);
  const isUnknown = data === null;
  useEffect(() => {
    if (item && !isUnknown) return chatView.set(session, { lastItem: item });
    const next = isUnknown ? fallback : (chatView.get(session).lastItem ?? fallback);
    if (next) navigate({ item: next, run: undefined }, { replace: true });
  }, [session, item, isUnknown, fallback]);

  const holds = (id: number | undefined) => latest?.turns.some((each) => each.id === id);
  // Keep the chat on screen while its new turn loads, so that apps' views and open parts stay as they are.
  const isNewest = turn !== undefined && latest?.turns.every(({ id }) => id < turn);
  const tree = (turn && (data ?? ((holds(turn) || isNewest) && !isUnknown ? latest : undefined))) || undefined;
  const through = holds(turn) ? turn : tree?.id;
  const branch = tree && through ? branchThrough(tree, through) : [];
  return {
    chats: chats ?? [],
    error,
    tree,
    branch,
    beside,
    isNew: item !== undefined && !turn,
    isCurrent: holds(turn),
  };
}

function ChatBar({ chats, shown, children }: { chats: ChatSummary[]; shown?: number; children: ReactNode }) {
  const isLive = useIsLive();
  const labelOf = ({ title, state }: ChatSummary, index: number) => {
    const name = `${chats.length - index}. ${clip(title, 80)}`;
    return isLive && state === 'waiting' ? t('{name} (waits for you)', { name }) : name;
  };
  return (
    <div className="toolbar pr-1.5">
      {chats.length === 0 ? (
        <span className="font-semibold">{t('New chat')}</span>
      ) : (
        <select
          aria-label={t('Chats')}
          className="field w-44 truncate lg:w-72"
          value={shown ?? ''}
          onChange={({ target }) => showTurn(Number(target.value))}
        >
          {!chats.some(({ id }) => id === shown) && (
            <option value={shown ?? ''}>{shown ? t('Eval run') : t('New chat')}</option>
          )}
          {chats.map((chat, index) => (
            <option key={chat.id} value={chat.id}>
              {labelOf(chat, index)}
            </option>
          ))}
        </select>
      )}
      {children}
    </div>
  );
}

const ANNOUNCEMENTS = new Map([
  ['running', t('The model is answering.')],
  ['waiting', t('A call waits for you.')],
  ['answered', t('The model has answered.')],
]);

function LiveChat() {
  const { chats, error, tree, branch, beside, isNew, isCurrent } = useShownChat();
  const sender = useSender(tree?.turns.some(isActive) ? tree.id : undefined);
  const { choice } = useModelChoice();
  const [viewNotes] = useState(createViewNotes);
  const last = branch.at(-1);
  usePaletteActions([{ label: t('New chat'), run: showNewChat }]);
  return (
    <section aria-label={t('Chat')} className="flex h-full flex-col">
      <ChatBar chats={chats} shown={tree?.id}>
        {chats.length > 0 && (
          <Button variant="quiet" icon={Plus} disabled={isNew} onClick={showNewChat}>
            {t('New chat')}
          </Button>
        )}
        <span className="flex-1" />
        {(choice || !isNew) && <ModelPicker />}
      </ChatBar>
      {tree ? (
        <ViewNotesContext value={viewNotes}>
          <ChatTurns key={tree.id} tree={tree} branch={branch} beside={beside} sender={sender} />
        </ViewNotesContext>
      ) : isNew ? (
        <FirstSteps />
      ) : (
        <div className="min-h-0 flex-1">{error && <ErrorState error={error} />}</div>
      )}
      <p role="status" className="sr-only">
        {ANNOUNCEMENTS.get(last?.state ?? '')}
      </p>
      <Composer
        sender={sender}
        viewNotes={viewNotes}
        place={isNew ? {} : tree && isCurrent ? { chat: tree.id, parent: last?.id, beside } : undefined}
      />
    </section>
  );
}

function RecordedChat() {
  const { chats, error, tree, branch, beside, isNew } = useShownChat();
  return (
    <section aria-label={t('Chat')} className="flex h-full flex-col">
      <ChatBar chats={chats} shown={tree?.id}>
        <span className="truncate text-xs text-muted">{t('This is a recording: nothing can be sent.')}</span>
      </ChatBar>
      {tree && <ChatTurns key={tree.id} tree={tree} branch={branch} beside={beside} />}
      {!tree && error && <ErrorState error={error} />}
      {!tree && !error && isNew && <EmptyState icon={MessagesSquare} title={t('Choose a chat from the list')} />}
    </section>
  );
}

export const ChatTab = memo(function ChatTab() {
  const isLive = useIsLive();
  // An exported file sends nothing, so its script leaves the rest out.
  if (import.meta.env.IS_VIEWER || !isLive) return <RecordedChat />;
  return (
    <Panes
      id="chat"
      panes={[
        { id: 'messages', size: '75%', min: 400, content: <LiveChat /> },
        { id: 'setup', resizeLabel: t('Resize the setup pane'), size: '25%', min: 220, content: <SetupPane /> },
      ]}
    />
  );
});
