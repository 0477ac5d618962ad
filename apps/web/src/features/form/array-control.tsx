// biome-ignore-all lint/suspicious/noImportCycles: fields nest, so a row and its controls render each other

import { t } from '@mcp-inspect/i18n/translate';
import { ABSENT, type DraftNode, isContainer, itemFieldAt, itemFieldsOf, writeNode } from '@mcp-inspect/schema';
import { blankPlaceholder, type ControlProps, emptyPlaceholder } from './control.ts';
import { FieldRow } from './field-row.tsx';
import { Rows } from './rows.tsx';

export function ArrayControl({ field, node, required, path, input, onChange }: ControlProps) {
  const items = node.kind === 'array' ? node.items : [];
  const { fixed, maxItems } = itemFieldsOf(field);
  const set = (next: (DraftNode | null)[]) =>
    onChange(next.length === 0 && !required ? ABSENT : { kind: 'array', items: next });
  // Blank items are not sent, so an item's index in the warnings can differ from its index on screen.
  let sent = 0;
  let firstBlank = Number.POSITIVE_INFINITY;
  const rows = items.map((item, index) => {
    const itemField = itemFieldAt(field, index);
    const isSent =
      item?.kind === 'json'
        ? item.text.trim() !== ''
        : writeNode(itemField, item ?? undefined, true).text !== undefined;
    if (!isSent) firstBlank = Math.min(firstBlank, index);
    return (
      <FieldRow
        // biome-ignore lint/suspicious/noArrayIndexKey: an item has no id other than its index
        key={index}
        name={`${input['aria-label']}[${index}]`}
        customLabel={<span className="min-w-3 shrink-0 font-mono text-xs/7 text-muted">{index}</span>}
        field={itemField}
        stored={item ?? undefined}
        required
        path={[...path, isSent ? sent++ : -1]}
        onChange={(next) => set(items.with(index, next ?? null))}
        onRemove={index < fixed.length ? undefined : () => set(items.toSpliced(index, 1))}
      />
    );
  });
  const missing = Math.max(1, fixed.length - items.length);
  const add = {
    label: missing > 1 ? t('Add items') : t('Add item'),
    run: () => set([...items, ...Array(missing).fill(null)]),
  };
  return (
    <>
      <Rows
        rows={rows}
        containerCount={items.filter((_, index) => isContainer(itemFieldAt(field, index))).length}
        nested
        describedBy={input['aria-describedby']}
        blank={node.kind === 'array' ? emptyPlaceholder('[]') : blankPlaceholder({ field, node })}
        add={fixed.length > 0 && items.length >= maxItems ? undefined : add}
      />
      {firstBlank < Math.min(fixed.length, items.length - 1) && (
        <p className="mt-0.5 text-xs text-muted">
          {t('The items after item {index} are not sent until you fill it in.', { index: firstBlank })}
        </p>
      )}
    </>
  );
}
