import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { showRow } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { showTurn } from './chat-state.ts';

/** In a log row's detail: the way to its chat, and between a model's reply and the calls that it caused. */
export function ChatLinks({ row }: { row: number }) {
  const links = useLiveQuery('chatLinks', { row }).data;
  const hasChats = useSessionValue(({ overview }) => overview.hasChats);
  if (!links) return null;
  const { turn, purpose, causedBy, calls } = links;
  return (
    <p className="flex flex-wrap gap-x-3 text-xs/6 empty:hidden">
      {hasChats && purpose === 'chat' && (
        <button type="button" className="link" onClick={() => showTurn(turn)}>
          {t('Show in the chat')}
        </button>
      )}
      {causedBy !== undefined && (
        <button type="button" className="link" onClick={() => showRow(causedBy)}>
          {t('The model’s reply that asked for this')}
        </button>
      )}
      {calls
        .filter(({ session }) => session === undefined)
        .map((call) => (
          <button key={call.row} type="button" className="link" onClick={() => showRow(call.row)}>
            {t('Led to a call of {tool}', { tool: clip(call.tool, 60) })}
          </button>
        ))}
    </p>
  );
}
