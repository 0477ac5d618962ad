import { describeCoverage } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { ArrowRight } from 'lucide-react';
import { focusEntry } from '../../data/entry-id.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';

const MAX_SHOWN = 200;

/** Names the tools that no saved call reaches, each with a way to its form. `version` changes with the calls. */
export function Coverage({ version }: { version: string }) {
  const catalogVersion = useCatalogVersion();
  const { data: coverage } = useQuery('savedCoverage', {}, `${version} ${catalogVersion}`);
  const total = coverage ? coverage.called.length + coverage.notCalled.length : 0;
  if (!coverage || total === 0) return null;
  const { called, notCalled, percent } = coverage;
  return (
    <section aria-label={t('Coverage')} className="flex max-h-[40%] shrink-0 flex-col border-t text-xs">
      <details open={notCalled.length > 0} className="min-h-0 overflow-y-auto">
        <summary className="sticky top-0 bg-panel px-3 py-1.5 font-medium">
          {percent === undefined
            ? translate(describeCoverage(coverage))
            : t('Covers {count} of {total, plural, one {# tool} other {# tools}} ({percent}%)', {
                count: called.length,
                total,
                percent: String(percent),
              })}
        </summary>
        <p className="px-3 pb-1 text-muted">
          {notCalled.length > 0 ? t('Never called. Open one to try and save it.') : t('Every listed tool is called.')}
        </p>
        <ul className="pb-1">
          {notCalled.slice(0, MAX_SHOWN).map((id) => (
            <li key={id}>
              <button
                type="button"
                className="flex h-6 w-full items-center justify-between gap-2 px-3 font-mono -outline-offset-2 hover:bg-hover"
                onClick={() => focusEntry({ kind: 'tools', id, occurrence: 0 })}
              >
                <span className="truncate">{id}</span>
                <ArrowRight size={12} className="shrink-0 text-muted" aria-hidden />
              </button>
            </li>
          ))}
        </ul>
        {notCalled.length > MAX_SHOWN && (
          <p className="px-3 pb-1 text-muted">
            {t('Showing {count} of {total}. To list all, run test with --coverage and --json.', {
              count: MAX_SHOWN,
              total: notCalled.length,
            })}
          </p>
        )}
      </details>
    </section>
  );
}
