import { t } from '@mcp-inspect/i18n/translate';
import { Wrench, X } from 'lucide-react';
import { useMemo } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { offeredTools, type ToolUse } from './sampling-result.ts';

interface ToolUsesProps {
  params: string;
  uses: ToolUse[];
  onChange(uses: ToolUse[]): void;
}

/** Calls of the tools that the server offered to the model. */
export function ToolUses({ params, uses, onChange }: ToolUsesProps) {
  const tools = useMemo(() => offeredTools(params), [params]);
  if (tools.length === 0) return null;
  const add = (name: string) => onChange([...uses, { id: `call_${Math.random().toString(36).slice(2, 10)}`, name }]);
  return (
    <>
      {uses.map((use, index) => (
        <fieldset
          key={use.id}
          aria-label={t('Call of {name}', { name: use.name })}
          className="min-w-0 rounded-md border"
        >
          <div className="flex h-8 items-center gap-2 border-b bg-panel pr-1 pl-2.5 font-mono text-xs">
            <span className="truncate font-semibold">{use.name}</span>
            <span className="flex-1 text-muted">{use.id}</span>
            <IconButton
              label={t('Remove the call of {name}', { name: use.name })}
              icon={X}
              onClick={() => onChange(uses.toSpliced(index, 1))}
            />
          </div>
          <div className="p-2.5">
            <SchemaForm
              schema={tools.find(({ name }) => name === use.name)?.schema ?? '{}'}
              draft={use.input}
              onChange={(input) => onChange(uses.with(index, { ...use, input }))}
              mode="Form"
            />
          </div>
        </fieldset>
      ))}
      <div className="flex flex-wrap gap-1.5">
        {tools.map(({ name, description }) => (
          <Button key={name} icon={Wrench} title={description} onClick={() => add(name)}>
            {t('Call {name}', { name })}
          </Button>
        ))}
      </div>
    </>
  );
}
