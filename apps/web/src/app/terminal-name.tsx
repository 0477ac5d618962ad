import { t } from '@mcp-inspect/i18n/translate';
import { Terminal } from 'lucide-react';
import { useBackend } from '../data/backend.ts';
import { useSessionValue } from '../data/session.ts';

/** The flag by which a terminal uses the session. One click selects it, and a narrow header shows only the name. */
export function TerminalName() {
  const name = useSessionValue(({ live }) => live?.name);
  const isCrowded = useBackend(({ app }) => app !== undefined && [2, 3].includes(app.sessions.length));
  if (!name) return null;
  return (
    <span
      title={t(
        'To use this session in a terminal, add --session {name} to a command, as in: mcp-inspect list --session {name}',
        { name },
      )}
      className={`mx-1.5 flex shrink-0 items-center gap-1 text-xs text-muted ${isCrowded ? 'max-xl:hidden' : ''}`}
    >
      <Terminal size={14} aria-hidden />
      <code className="max-w-56 truncate select-all max-xl:max-w-24">
        <span className="max-xl:sr-only">--session </span>
        {name}
      </code>
    </span>
  );
}
