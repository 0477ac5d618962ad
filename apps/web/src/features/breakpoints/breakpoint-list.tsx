import { t } from '@mcp-inspect/i18n/translate';
import { CircleDot, X } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useFilter } from '../log/log-state.ts';

const DIRECTION_LABELS = { toServer: t('To server'), toClient: t('To client'), both: t('Both ways') };
type Direction = keyof typeof DIRECTION_LABELS;
const DIRECTION_FILTERS: Record<Direction, string> = { toServer: 'from:client', toClient: 'from:server', both: '' };

/** A new breakpoint starts from the log's filter, so the log previews what it will match. */
function NewBreakpoint({ filters }: { filters: string[] }) {
  const call = useSessionCall();
  const logFilter = useFilter();
  const [typed, setTyped] = useState<string>();
  const [direction, setDirection] = useState<Direction>('toServer');
  const [problem, setProblem] = useState<string>();
  const text = typed ?? logFilter;

  async function add(event: FormEvent) {
    event.preventDefault();
    const added = `${text.trim()} ${/\bfrom[:：]/i.test(text) ? '' : DIRECTION_FILTERS[direction]}`.trim();
    try {
      await call('setBreakpoints', { filters: [...filters, added] });
      setTyped('');
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  return (
    <form onSubmit={add} className="space-y-2">
      <input
        aria-label={t('Hold frames that match')}
        aria-invalid={problem !== undefined}
        placeholder={t('tool:name, method:tools/call, text…')}
        spellCheck={false}
        value={text}
        onChange={(event) => setTyped(event.target.value)}
        className="field w-full font-mono text-xs"
      />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segmented<Direction>
          label={t('Direction')}
          options={['toServer', 'toClient', 'both']}
          labels={DIRECTION_LABELS}
          value={direction}
          onChange={setDirection}
        />
        <Button type="submit">{t('Add')}</Button>
      </div>
      <p role="alert" className="text-xs text-bad empty:hidden">
        {problem}
      </p>
    </form>
  );
}

export function BreakpointList({ filters }: { filters: string[] }) {
  const call = useSessionCall();
  const remove = (filter: string) =>
    attempt(() => call('setBreakpoints', { filters: filters.filter((other) => other !== filter) }));
  return (
    <section aria-label={t('Breakpoints')} className="space-y-2 p-3">
      <h2 className="caption">{t('Hold frames that match a log filter')}</h2>
      <NewBreakpoint filters={filters} />
      <ul className="-mr-1.5 empty:hidden">
        {filters.map((filter) => (
          <li key={filter} className="flex items-center gap-2">
            <CircleDot size={12} className="shrink-0 text-bad" aria-hidden />
            <span className="flex-1 truncate font-mono text-xs" title={filter}>
              {filter || t('every frame')}
            </span>
            <IconButton
              label={filter ? t('Remove {filter}', { filter }) : t('Remove every frame')}
              icon={X}
              onClick={() => remove(filter)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
