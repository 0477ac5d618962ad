import { ListFilter } from 'lucide-react';
import { Menu } from '../../ui/menu.tsx';
import { setFilter, useFilter } from './log-state.ts';

const EXAMPLES = {
  'status:error,invalid,timed-out': 'What went wrong',
  'status:pending': 'Still waiting',
  'method:tools/call': 'Part of a method',
  'tool:': 'Calls of a tool, by part of its name',
  'duration:>500ms': 'Slow calls; also <, and s',
  'kind:stderr': 'Also request, notification, stdout, http',
  '-kind:notification': 'A minus leaves rows out',
  'from:server': 'What the server began',
  '"not found"': 'Any text in a message or header',
};

export function FilterBox({ problem }: { problem?: string }) {
  const filter = useFilter();
  const items = Object.entries(EXAMPLES).map(([term, hint]) => ({
    label: term,
    hint,
    run: () => setFilter(`${filter.trim()} ${term}`.trim()),
  }));
  return (
    <div className="flex max-w-lg min-w-32 flex-1 items-center gap-0.5">
      <input
        type="search"
        aria-label="Filter the log"
        aria-invalid={problem !== undefined}
        placeholder="Filter: text, status:error, tool:name…"
        spellCheck={false}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        className="field flex-1 font-mono text-xs"
      />
      <Menu label="Filter examples" icon={ListFilter} iconOnly items={items} />
    </div>
  );
}
