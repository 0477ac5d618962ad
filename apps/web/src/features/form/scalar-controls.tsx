import { t } from '@mcp-inspect/i18n/translate';
import { ABSENT, choiceIndex, choiceLabels, isJsonNumber, jsonNode } from '@mcp-inspect/schema';
import { blankPlaceholder, type ControlProps } from './control.ts';

/** Uses a text input, because a number input would round digits and discard text that is not a number. */
export function NumberControl({ field, node, input, onChange }: ControlProps) {
  const text = node.kind === 'number' ? node.text : '';
  return (
    <>
      <input
        {...input}
        value={text}
        placeholder={blankPlaceholder({ field, node })}
        autoComplete="off"
        spellCheck={false}
        onChange={({ target }) => onChange(target.value === '' ? ABSENT : { kind: 'number', text: target.value })}
        className="field block w-full tabular-nums"
      />
      {text.trim() !== '' && !isJsonNumber(text.trim()) && (
        <p className="mt-0.5 text-xs text-warn">{t('This is not a valid JSON number, so it is sent as a string.')}</p>
      )}
    </>
  );
}

export function ChoiceControl({ field, node, input, onChange }: ControlProps) {
  const chosen = node.kind === 'json' ? field.choices[choiceIndex(field.choices, node.text)]?.text : node.kind;
  const choose = (value: string) =>
    onChange(value === 'absent' || value === 'null' ? { kind: value } : jsonNode(value));
  return (
    <select
      {...input}
      value={chosen}
      onChange={({ target }) => choose(target.value)}
      className={`field block w-full *:text-ink ${node.kind === 'absent' ? 'text-muted' : ''}`}
    >
      <option value="absent">{blankPlaceholder({ field, node: { kind: 'absent' } })}</option>
      {choiceLabels(field.choices).map((label, index) => (
        <option key={field.choices[index]?.text} value={field.choices[index]?.text}>
          {label}
        </option>
      ))}
      {(field.nullable || node.kind === 'null') && <option value="null">null</option>}
    </select>
  );
}
