import { t } from '@mcp-inspect/i18n/translate';
import { ListFilter } from 'lucide-react';
import { Menu } from '../../ui/menu.tsx';
import { setFilter, useFilter } from './log-state.ts';

const EXAMPLES = {
  'status:error,invalid,timed-out': t('Failed requests'),
  'status:pending': t('Requests with no reply yet'),
  'method:tools/call': t('Method names that contain this text'),
  'tool:': t('Calls of a tool, by part of its name'),
  'duration:>500ms': t('Slow calls. You can also write <2s'),
  'level:warning,error': t('Output at these levels. Others: debug, info, none'),
  'kind:stderr': t('Other kinds: request, notification, stdout, http, model'),
  '-kind:notification': t('A minus sign hides matching rows'),
  'from:server': t('Messages that the server started'),
  '"not found"': t('Any text in a message or header'),
};

export function FilterBox({ problem }: { problem?: string }) {
  const filter = useFilter();
  const items = Object.entries(EXAMPLES).map(([term, hint]) => ({
    label: term,
    hint,
    run: () => setFilter(`${filter.trim()} ${term}`.trim()),
  }));
  return (
    <div className="flex max-w-lg min-w-24 flex-1 items-center gap-0.5">
      <input
        type="search"
        aria-label={t('Filter the log')}
        aria-invalid={problem !== undefined}
        placeholder={t('Filter: text, status:error, tool:name…')}
        spellCheck={false}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        className="field flex-1 font-mono text-xs"
      />
      <Menu label={t('Filter examples')} icon={ListFilter} iconOnly items={items} />
    </div>
  );
}
