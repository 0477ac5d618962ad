import type { ChatAttachment } from '@mcp-inspect/inspector/contract';
import { call, useBackend } from '../../data/backend.ts';
import { saveDraft, useDraft } from '../../data/drafts.ts';
import { navigate, useRoute } from '../../data/route.ts';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';

/** An attachment from the session's own server has no `session`, because ids change when mcp-inspect restarts. */
export type Attachment = Omit<ChatAttachment, 'session'> & { session?: string };

// These three are stored on disk, for each server.
export interface MessageDraft {
  text: string;
  attachments: Attachment[];
}
export interface ChatSettings {
  /** Absent while it follows the servers' instructions. */
  system?: string;
  trustReadOnly?: boolean;
  /** As typed. */
  maxSteps?: string;
}
export interface ToolChoices {
  without: string[];
  allow: string[];
}

export const MESSAGE_KEY = 'chat-message';
const NO_MESSAGE: MessageDraft = { text: '', attachments: [] };
const TOOLS_KEY = 'chat-tools';
const ALL_TOOLS: ToolChoices = { without: [], allow: [] };

function usePatchedDraft<Value extends object>(key: string, initial: Value) {
  const [value = initial, setValue] = useDraft<Value>(key);
  return [value, (change: Partial<Value>) => setValue({ ...value, ...change })] as const;
}

export const useMessageDraft = () => usePatchedDraft(MESSAGE_KEY, NO_MESSAGE);
export const useChatSettings = () => usePatchedDraft<ChatSettings>('chat-settings', {});
export const useToolChoices = () => usePatchedDraft(TOOLS_KEY, ALL_TOOLS);

/** Asks the proxy, because this page may never have shown that session. */
export async function fetchToolChoices(session: string): Promise<ToolChoices> {
  return ((await call('drafts', { session }))[TOOLS_KEY] as ToolChoices | undefined) ?? ALL_TOOLS;
}

export const toggled = (names: string[], name: string, isIn: boolean): string[] => [
  ...names.filter((each) => each !== name),
  ...(isIn ? [name] : []),
];

export async function allowTool(session: string, tool: string): Promise<void> {
  const choices = await fetchToolChoices(session);
  saveDraft({ session, key: TOOLS_KEY, value: { ...choices, allow: toggled(choices.allow, tool, true) } });
}

export const chatView = sessionStore<{ otherServers: string[]; lastItem?: string }>({ otherServers: [] }, 'chat');

/** The sessions in which mcp-inspect is the client. */
export function useLiveSessions(): string[] {
  const ids = useBackend(({ app }) => app?.sessions.flatMap(({ id, live }) => (live ? [id] : [])).join(' '));
  return ids ? ids.split(' ') : [];
}

/** The sessions whose tools are offered, starting with the one on screen. */
export function useChatServers(): string[] {
  const others = chatView.useValue(({ otherServers }) => otherServers);
  return [useSessionId(), ...useLiveSessions().filter((id) => others.includes(id))];
}

/** Text that belongs to one turn or call. It is not a stored draft, because their ids end with the session. */
const edits = sessionStore<Record<string, unknown>>({}, 'chat-edits');

export function useEdit<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const session = useSessionId();
  return [edits.useValue((all) => all[key]) as Value | undefined, (value) => edits.set(session, { [key]: value })];
}

export const NEW_CHAT = 'chat/new';

/** Shows the branch that holds `turn`, and beside it the one that holds `beside`. */
export const showTurn = (turn: number, beside?: number, options?: { replace: boolean }): void =>
  navigate({ tab: 'chat', item: `chat/${turn}`, run: beside?.toString() }, options);

export const showNewChat = (): void => navigate({ item: NEW_CHAT, run: undefined });

export function useSelection(): { item?: string; turn?: number; beside?: number } {
  const item = useRoute((route) => (route.item?.startsWith('chat/') ? route.item : undefined));
  const beside = useRoute((route) => Number(route.run) || undefined);
  return { item, turn: Number(/^chat\/(\d{1,15})$/.exec(item ?? '')?.[1]) || undefined, beside };
}
