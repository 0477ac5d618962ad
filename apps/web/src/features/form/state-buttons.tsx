import { t } from '@mcp-inspect/i18n/translate';
import type { Field } from '@mcp-inspect/schema';
import { ABSENT, type DraftNode, emptyNode, itemFieldsOf, propertiesOf } from '@mcp-inspect/schema';
import { Undo2, X } from 'lucide-react';
import type { ControlProps } from './control.ts';
import { SmallButton } from './small-button.tsx';

const LITERAL_CLASSES = 'ml-1 h-5! border font-mono aria-pressed:border-accent';

const EMPTY_TITLES = {
  '""': t('Send an empty string'),
  '[]': t('Send an empty array'),
  '{}': t('Send an empty object'),
};

function emptyLiteral(field: Field): keyof typeof EMPTY_TITLES | undefined {
  if (field.kind === 'string') return '""';
  if (field.kind === 'array' && itemFieldsOf(field).fixed.length === 0) return '[]';
  return field.kind === 'object' && propertiesOf(field).size === 0 ? '{}' : undefined;
}

const isEmpty = (node: DraftNode) =>
  (node.kind === 'string' && node.text === '') ||
  (node.kind === 'array' && node.items.length === 0) ||
  (node.kind === 'object' && node.members.length === 0);

/** Buttons that make a field empty or null, or leave it out. Each choice can be undone. */
export function StateButtons({
  field,
  node,
  required,
  input,
  onChange,
  canLeaveOut,
}: ControlProps & { canLeaveOut: boolean }) {
  const ariaProps = { 'aria-describedby': input['aria-describedby'] };
  const isNull = node.kind === 'null';
  const isAbsent = node.kind === 'absent';
  const literal = emptyLiteral(field);
  const before = isAbsent || isNull ? node.before : node;
  const leaveOut = isAbsent ? { label: t('Bring back'), icon: Undo2 } : { label: t('Leave out'), icon: X };
  return (
    <>
      {literal && (isAbsent || isNull || (isEmpty(node) && !required)) && (
        <SmallButton
          {...ariaProps}
          title={EMPTY_TITLES[literal]}
          aria-pressed={isEmpty(node)}
          onClick={() => onChange(isEmpty(node) ? ABSENT : emptyNode(field))}
          className={LITERAL_CLASSES}
        >
          {literal}
        </SmallButton>
      )}
      {(field.nullable || isNull) && field.kind !== 'choice' && (
        <SmallButton
          {...ariaProps}
          title={t('Send null')}
          aria-pressed={isNull}
          onClick={() =>
            onChange(
              isNull
                ? (before ?? (required ? emptyNode(field) : ABSENT))
                : { kind: 'null', before: isAbsent ? undefined : node },
            )
          }
          className={LITERAL_CLASSES}
        >
          null
        </SmallButton>
      )}
      {canLeaveOut && (!isAbsent || before) && (
        <SmallButton
          {...ariaProps}
          aria-label={leaveOut.label}
          title={leaveOut.label}
          icon={leaveOut.icon}
          // Tab skips this button on required fields. Keyboard users can remove such fields in the JSON editor.
          tabIndex={required && !isAbsent ? -1 : undefined}
          onClick={() => onChange(isAbsent ? (before ?? ABSENT) : { kind: 'absent', before })}
          className={required && !isAbsent ? 'opacity-0 group-hover/line:opacity-100 focus:opacity-100' : ''}
        />
      )}
    </>
  );
}
