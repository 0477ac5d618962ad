import { t } from '@mcp-inspect/i18n/translate';
import { setFilter, useFilter } from './log-state.ts';

/** Each choice only hides lower levels, so calls and lines with no level stay. */
const CHOICES = {
  '': t('All levels'),
  '-level:debug': t('Info and up'),
  '-level:debug,info': t('Warnings and up'),
  '-level:debug,info,warning': t('Errors'),
};
/** Also matches phrases, so that a level inside one is left alone. */
const LEVEL_TERM = /"[^"]*"?|(?<!\S)(-?level[:：]\S*)\s*/gi;

/** Writes a `level:` term into the filter, which stays the only state. */
export function LevelSelect() {
  const filter = useFilter();
  const terms = [...filter.matchAll(LEVEL_TERM)].flatMap(([, term]) => term ?? []).join(' ');
  const others = filter.replace(LEVEL_TERM, (whole, term) => (term ? '' : whole)).trim();
  return (
    <select
      aria-label={t('Levels shown')}
      title={t('Hides lower levels. Calls and lines with no level stay.')}
      value={terms}
      onChange={(event) => setFilter(`${event.target.value} ${others}`.trim())}
      className={`h-7 shrink-0 rounded-md px-1 text-xs field-sizing-content @max-md:hidden ${terms ? 'bg-accent-soft text-accent' : 'bg-surface text-muted hover:text-ink'}`}
    >
      {Object.entries(CHOICES).map(([term, label]) => (
        <option key={term} value={term}>
          {label}
        </option>
      ))}
      {!Object.hasOwn(CHOICES, terms) && <option value={terms}>{t('Custom')}</option>}
    </select>
  );
}
