import type { ExpectedCall } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { compact, findSyntaxProblem, membersOf, sliceAt, stringAt, withMember } from '@mcp-inspect/json';
import { X } from 'lucide-react';
import { useState } from 'react';
import { useCatalogVersion } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { useTools } from './use-tools.ts';

/** A string is typed without quotes, unless it would then be read as another value. */
function valueOfTyped(typed: string, isString: boolean): string | undefined {
  if (typed === '') return undefined;
  const isJson = !findSyntaxProblem(typed);
  return isJson && (!isString || typed.startsWith('"')) ? compact(typed) : JSON.stringify(typed);
}

function typedOfValue(value: string | undefined, isString: boolean): string {
  const plain = stringAt(value, []);
  const readsBack = plain && !/[\r\n]/.test(plain) && stringAt(valueOfTyped(plain, isString), []) === plain;
  return readsBack ? plain : (value ?? '');
}

interface ArgumentProps {
  name: string;
  schema?: string;
  value?: string;
  onChange(value: string | undefined): void;
}

function Argument({ name, schema, value, onChange }: ArgumentProps) {
  const types = [['type'], ['type', 0], ['anyOf', 0, 'type']].map((path) => stringAt(schema, path));
  const isString = types.includes('string');
  const [typed, setTyped] = useState<string>();
  const choices = sliceAt(schema, ['enum']);
  return (
    <label className="col-span-2 grid grid-cols-subgrid items-center" title={stringAt(schema, ['description'])}>
      <span className="truncate font-mono text-xs">{name}</span>
      <input
        className="field font-mono text-xs placeholder:font-sans"
        placeholder={choices ? t('any of {values}', { values: compact(choices) }) : t('any value')}
        value={typed ?? typedOfValue(value, isString)}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(valueOfTyped(target.value, isString));
        }}
      />
    </label>
  );
}

interface ExpectedCallProps {
  call: ExpectedCall;
  /** Counts from 1. */
  position: number;
  onChange(call: ExpectedCall): void;
  onRemove?(): void;
}

/** A tool and a part of its arguments. The tool's own form does not fit: here nothing is required, and blank is "any". */
export function ExpectedCallFields({ call, position, onChange, onRemove }: ExpectedCallProps) {
  const names = useTools().map(({ id }) => id);
  const isListed = names.includes(call.tool);
  const params = isListed ? ({ kind: 'tools', id: call.tool } as const) : undefined;
  const definition = useQuery('definition', params, useCatalogVersion()).data ?? undefined;
  const schemas = new Map(membersOf(sliceAt(definition, ['inputSchema', 'properties'])));
  const values = new Map(membersOf(call.arguments));

  function setArgument(name: string, value: string | undefined) {
    const next = withMember(call.arguments, name, value);
    onChange({ tool: call.tool, arguments: next === '{}' ? undefined : next });
  }

  return (
    <fieldset aria-label={t('Expected call {position}', { position })} className="min-w-0 rounded-md border">
      <div className="flex items-center gap-1 rounded-t-md bg-panel p-1.5">
        <select
          required
          aria-label={t('Tool')}
          className="field flex-1 font-mono text-xs"
          value={call.tool}
          onChange={({ target }) => onChange({ tool: target.value })}
        >
          <option value="" disabled>
            {t('Choose a tool…')}
          </option>
          {call.tool && !isListed && (
            <option value={call.tool}>{t('{tool} (not listed by the server)', { tool: call.tool })}</option>
          )}
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        {onRemove && <IconButton label={t('Remove this call')} icon={X} onClick={onRemove} />}
      </div>
      <div className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-1 border-t p-2 empty:hidden">
        {[...new Set([...schemas.keys(), ...values.keys()])].map((name) => (
          <Argument
            key={`${call.tool} ${name}`}
            name={name}
            schema={schemas.get(name)}
            value={values.get(name)}
            onChange={(value) => setArgument(name, value)}
          />
        ))}
      </div>
    </fieldset>
  );
}
