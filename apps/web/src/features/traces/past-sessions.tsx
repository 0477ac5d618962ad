import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { FolderOpen } from 'lucide-react';
import { useRef, useState } from 'react';
import { useAppQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { openFile } from './open-file.ts';
import { PastSession } from './past-session.tsx';

const INITIAL_LIMIT = 6;
const LIMIT_STEP = 50;
/** Another process, such as a tap, may start or end a trace at any time. */
const REFRESH_MS = 2000;

export function PastSessions() {
  const [limit, setLimit] = useState(INITIAL_LIMIT);
  const { latest: list, error, refresh } = useAppQuery('pastTraces', { limit }, { everyMs: REFRESH_MS });
  const picker = useRef<HTMLInputElement>(null);
  const openButton = useRef<HTMLButtonElement>(null);
  const { traces = [], count = 0, bytes = 0 } = list ?? {};
  function onDeleted() {
    refresh();
    openButton.current?.focus();
  }
  return (
    <>
      {error && !list && <Notice tone="warn">{t('Cannot list the past sessions: {error}', { error })}</Notice>}
      {traces.length > 0 && (
        <ul className="divide-y overflow-hidden rounded-xl border">
          {traces.map((trace) => (
            <PastSession key={trace.path} trace={trace} onDeleted={onDeleted} />
          ))}
        </ul>
      )}
      <div className="flex items-center gap-1">
        <p className="flex-1 text-xs text-muted">
          {count > 0
            ? t(
                '{count, plural, one {# trace} other {# traces}}, {size} in total. Traces are kept until you delete them.',
                { count, size: formatBytes(bytes) },
              )
            : t('Every session is recorded, and listed here to open again.')}
        </p>
        {count > traces.length && (
          <Button variant="quiet" onClick={() => setLimit(limit + LIMIT_STEP)}>
            {t('Show more')}
          </Button>
        )}
        <Button
          ref={openButton}
          variant="quiet"
          icon={FolderOpen}
          title={t('Or drop one anywhere on the page')}
          onClick={() => picker.current?.click()}
        >
          {t('Open a trace file…')}
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            for (const file of target.files ?? []) void openFile(file);
            target.value = '';
          }}
        />
      </div>
    </>
  );
}
