// biome-ignore-all lint/suspicious/noImportCycles: fields nest, so a row and its controls render each other

import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import {
  ABSENT,
  type Entry,
  entriesOf,
  hasOtherMemberSchema,
  isContainer,
  keyFieldOf,
  objectNode,
  otherMemberOf,
  propertiesOf,
} from '@mcp-inspect/schema';
import { blankPlaceholder, type ControlProps, emptyPlaceholder } from './control.ts';
import { FieldRow } from './field-row.tsx';
import { Rows } from './rows.tsx';

export function ObjectControl({ field, node, required, path, input, onChange }: ControlProps) {
  const names = [...propertiesOf(field).keys()];
  const present = node.kind === 'object';
  const entries = present ? entriesOf(field, node.members) : [];
  const set = (next: Entry[]) => onChange(next.length === 0 && !required ? ABSENT : objectNode(next));
  const keysId = `${input.id}-keys`;
  const keys = keyFieldOf(field).choices.flatMap(({ text }) => stringAt(text, []) ?? []);

  function row(entry: Entry, position: number) {
    const index = entries.indexOf(entry);
    const change = (part: Partial<Entry>) => set(entries.with(index, { ...entry, ...part }));
    const keyInput = (
      <input
        aria-label={t('Key')}
        aria-describedby={input['aria-describedby']}
        placeholder={t('key')}
        list={keys.length > 0 ? keysId : undefined}
        spellCheck={false}
        value={entry.key}
        onChange={({ target }) => change({ key: target.value, typedKey: true })}
        className="field w-28 shrink-0 font-mono text-xs"
      />
    );
    return (
      <FieldRow
        key={entry.declared ? `.${entry.key}` : position}
        name={entry.declared ? entry.key : entry.key || t('Value')}
        customLabel={entry.declared ? undefined : keyInput}
        field={entry.field}
        stored={entry.value}
        required={entry.required}
        path={[...path, entry.key]}
        onChange={(value) => change({ value })}
        onRemove={entry.declared ? undefined : () => set(entries.toSpliced(index, 1))}
      />
    );
  }

  const declared = new Map(entries.filter((entry) => entry.declared).map((entry) => [entry.key, entry]));
  const ordered = [...names.flatMap((name) => declared.get(name) ?? []), ...entries.filter((entry) => !entry.declared)];
  const newEntry: Entry = { key: '', typedKey: true, field: otherMemberOf(field), required: true, declared: false };
  const addEntry = hasOtherMemberSchema(field)
    ? { label: t('Add entry'), run: () => set([...entries, newEntry]) }
    : undefined;
  const open = { label: names.length > 0 ? t('Add fields') : t('Add'), run: () => onChange(objectNode([])) };
  const empty = path.length === 0 ? t('No arguments.') : emptyPlaceholder('{}');
  return (
    <>
      <Rows
        rows={ordered.map(row)}
        containerCount={entries.filter((entry) => isContainer(entry.field) && (entry.value || entry.required)).length}
        nested={path.length > 0}
        describedBy={input['aria-describedby']}
        blank={present ? empty : blankPlaceholder({ field, node })}
        add={present ? addEntry : (names.length === 0 && addEntry) || open}
      />
      {keys.length > 0 && (
        <datalist id={keysId}>
          {keys.map((key) => (
            <option key={key} value={key} />
          ))}
        </datalist>
      )}
    </>
  );
}
