import type { AssertionKind, PointerSuggestion, TypedAssertion } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { Plus, X } from 'lucide-react';
import { useId, useRef } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';

const KINDS: Record<AssertionKind, { label: string; example?: string }> = {
  length: { label: t('has length'), example: '2' },
  equals: { label: t('equals'), example: t('JSON or text') },
  pattern: { label: t('matches pattern'), example: '^o_\\d+$' },
  absent: { label: t('is absent') },
};

interface AssertionRowsProps {
  assertions: TypedAssertion[];
  pointers: PointerSuggestion[];
  onChange(assertions: TypedAssertion[]): void;
}

/** Edits the `at` of a call: one row for each pointer and what must hold there. */
export function AssertionRows({ assertions, pointers, onChange }: AssertionRowsProps) {
  const suggestions = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const wasAdded = useRef(false);

  const valueNow = ({ pointer, kind }: TypedAssertion) =>
    ((kind === 'length' || kind === 'equals') && pointers.find((each) => each.pointer === pointer)?.[kind]) || '';

  // The value follows the result until the user types another.
  function move(at: number, row: TypedAssertion, change: Partial<TypedAssertion>) {
    const moved = { ...row, ...change };
    const isTyped = row.value !== '' && row.value !== valueNow(row);
    onChange(assertions.with(at, isTyped ? moved : { ...moved, value: valueNow(moved) }));
  }

  function add() {
    const list = pointers.find(({ pointer, length }) => length && !assertions.some((row) => row.pointer === pointer));
    const row: TypedAssertion = { pointer: list?.pointer ?? '', kind: list ? 'length' : 'equals', value: '' };
    wasAdded.current = true;
    onChange([...assertions, { ...row, value: valueNow(row) }]);
  }

  function remove(at: number) {
    onChange(assertions.toSpliced(at, 1));
    addButton.current?.focus();
  }

  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="mb-1 font-medium">{t('Checks on single values')}</legend>
      {assertions.map((row, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the rows have no id, and their inputs are controlled
        <div key={at} className="grid grid-cols-[auto_1fr_auto] gap-1 rounded-md border bg-panel p-1">
          <input
            aria-label={t('Pointer of check {number}', { number: at + 1 })}
            // biome-ignore lint/a11y/noAutofocus: the user has just added this row
            autoFocus={wasAdded.current}
            required
            list={suggestions}
            spellCheck={false}
            className="field col-span-2 font-mono text-xs"
            placeholder={pointers.at(-1)?.pointer ?? '/structuredContent/rows'}
            value={row.pointer}
            onChange={({ target }) => move(at, row, { pointer: target.value })}
          />
          <IconButton label={t('Remove check {number}', { number: at + 1 })} icon={X} onClick={() => remove(at)} />
          <select
            aria-label={t('Kind of check {number}', { number: at + 1 })}
            className="field"
            value={row.kind}
            onChange={({ target }) => move(at, { ...row, value: '' }, { kind: target.value as AssertionKind })}
          >
            {Object.entries(KINDS).map(([kind, { label }]) => (
              <option key={kind} value={kind}>
                {label}
              </option>
            ))}
          </select>
          {row.kind !== 'absent' && (
            <input
              aria-label={t('Value of check {number}', { number: at + 1 })}
              required
              spellCheck={false}
              className="field min-w-0 font-mono text-xs"
              placeholder={KINDS[row.kind].example}
              value={row.value}
              onChange={({ target }) => onChange(assertions.with(at, { ...row, value: target.value }))}
            />
          )}
        </div>
      ))}
      <datalist id={suggestions}>
        {pointers.map(({ pointer }) => (
          <option key={pointer} value={pointer} />
        ))}
      </datalist>
      <div className="flex items-center gap-2">
        <Button ref={addButton} icon={Plus} onClick={add}>
          {t('Add a check')}
        </Button>
        <span className="text-xs text-muted">
          {assertions.length > 0
            ? t('In a pointer, * is every item of a list.')
            : t('Length, absence, value or pattern')}
        </span>
      </div>
    </fieldset>
  );
}
