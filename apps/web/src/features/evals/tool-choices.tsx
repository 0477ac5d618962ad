import { t } from '@mcp-inspect/i18n/translate';
import { X } from 'lucide-react';
import type { ControlProps } from '../../ui/labelled.tsx';
import { useTools } from './use-tools.ts';

interface ToolChoicesProps extends ControlProps {
  chosen: string[];
  onChange(chosen: string[]): void;
}

/** A set of tools: a chip for each, and a list from which to add another. */
export function ToolChoices({ chosen, onChange, ...control }: ToolChoicesProps) {
  const tools = useTools();
  const isDestructive = (name: string) => tools.some(({ id, destructive }) => id === name && destructive);
  const labelOf = (name: string) => (isDestructive(name) ? t('{tool} (destructive)', { tool: name }) : name);
  return (
    <div className="flex flex-wrap items-center gap-1">
      {chosen.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={t('Remove {tool}', { tool: labelOf(name) })}
          className={`inline-flex h-7 max-w-full items-center gap-1.5 rounded-md px-2 font-mono text-xs ${isDestructive(name) ? 'bg-bad-soft text-bad' : 'bg-hover'}`}
          onClick={() => onChange(chosen.filter((each) => each !== name))}
        >
          <span className="truncate">{labelOf(name)}</span>
          <X size={12} className="shrink-0" aria-hidden />
        </button>
      ))}
      <select
        {...control}
        className="field w-36 text-xs"
        value=""
        onChange={({ target }) => onChange([...chosen, target.value])}
      >
        <option value="" disabled>
          {t('Add a tool…')}
        </option>
        {tools
          .filter(({ id }) => !chosen.includes(id))
          .map(({ id }) => (
            <option key={id} value={id}>
              {labelOf(id)}
            </option>
          ))}
      </select>
    </div>
  );
}
