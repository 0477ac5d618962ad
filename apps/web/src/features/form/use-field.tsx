// biome-ignore-all lint/suspicious/noImportCycles: fields nest, so a row and its controls render each other

import { t } from '@mcp-inspect/i18n/translate';
import type { JsonPath } from '@mcp-inspect/json';
import type { Field } from '@mcp-inspect/schema';
import {
  ABSENT,
  branchLabels,
  choiceIndex,
  type DraftNode,
  jsonNode,
  type View,
  viewOf,
  withBranchValue,
  writeNode,
} from '@mcp-inspect/schema';
import { useId } from 'react';
import { ArrayControl } from './array-control.tsx';
import type { ControlProps } from './control.ts';
import { JsonControl, MAX_FIELD_DEPTH } from './json-control.tsx';
import { ObjectControl } from './object-control.tsx';
import { ChoiceControl, NumberControl } from './scalar-controls.tsx';
import { StringControl } from './string-control.tsx';

export interface FieldProps {
  name: string;
  field: Field;
  /** Undefined until the user edits the field. */
  stored: DraftNode | undefined;
  required: boolean;
  path: JsonPath;
  onChange(node: DraftNode | undefined): void;
}

/** A value that was typed under another schema, or is nested too deep for fields, is rebuilt from its JSON. */
function shownView({ field, stored, required, path }: FieldProps): View {
  const view = viewOf(field, stored, required);
  const { kind } = view.node;
  const tooDeep = path.length > MAX_FIELD_DEPTH;
  if (kind === 'absent' || kind === 'null' || kind === 'json' || (kind === view.field.kind && !tooDeep)) return view;
  const { text } = writeNode(field, stored, required);
  const node = text === undefined ? ABSENT : jsonNode(text);
  return { ...view, node: tooDeep ? (node as View['node']) : viewOf(view.field, node, required).node };
}

function controlFor({ field, node }: View, path: JsonPath) {
  const isChoice = node.kind === 'json' && !node.pinned && choiceIndex(field.choices, node.text) >= 0;
  if (path.length > MAX_FIELD_DEPTH || (node.kind === 'json' && !isChoice)) return JsonControl;
  const controls = {
    string: StringControl,
    number: NumberControl,
    choice: ChoiceControl,
    object: ObjectControl,
    array: ArrayControl,
  };
  return field.kind === 'json' || field.kind === 'union' ? JsonControl : controls[field.kind];
}

/** A field's control, its props, and for a union the branch picker. */
export function useField(props: FieldProps) {
  const { name, field, stored, required, path, onChange } = props;
  const id = useId();
  const view = shownView(props);
  const control: ControlProps = {
    field: view.field,
    node: view.node,
    required,
    path,
    input: { id, 'aria-label': name, 'aria-describedby': `${id}-about`, 'aria-required': required },
    onChange: (node) => onChange(withBranchValue(field, stored, view.branch, node)),
  };
  const picker = field.kind === 'union' && (
    <select
      aria-label={t('Variant')}
      aria-describedby={`${id}-about`}
      value={view.branch}
      onChange={({ target }) => onChange(withBranchValue(field, stored, Number(target.value)))}
      className="field h-6 min-h-0 max-w-48 px-0.5 py-0 text-xs"
    >
      {branchLabels(field).map((label, index) => (
        <option key={label} value={index}>
          {label}
        </option>
      ))}
    </select>
  );
  const Control = controlFor(view, path);
  return { Control, control, picker, isJson: Control === JsonControl };
}
