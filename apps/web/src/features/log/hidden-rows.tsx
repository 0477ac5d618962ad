import { t } from '@mcp-inspect/i18n/translate';
import type { RowWindow } from '@mcp-inspect/trace';
import { setCleared, setFilter } from './log-state.ts';

const Note = ({ text, action, run }: { text: string; action: string; run(): void }) => (
  <p className="shrink-0 border-b px-3 py-0.5 text-xs text-muted">
    {text}{' '}
    <button type="button" className="link" onClick={run}>
      {action}
    </button>
  </p>
);

/** Says which rows are out of sight for a reason that is easy to forget. */
export function HiddenRows({ window: { cleared, noLevel } }: { window: RowWindow }) {
  return (
    <>
      {cleared && (
        <Note
          text={t(
            '{cleared, plural, one {# cleared row is} other {# cleared rows are}} hidden. The trace keeps everything.',
            { cleared },
          )}
          action={t('Show cleared rows')}
          run={() => setCleared(undefined)}
        />
      )}
      {noLevel && (
        <Note
          text={t('{count, plural, one {# row of output has} other {# rows of output have}} no level.', {
            count: noLevel.count,
          })}
          action={t('Show output with no level')}
          run={() => setFilter(noLevel.filter)}
        />
      )}
    </>
  );
}
