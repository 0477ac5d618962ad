import { t, translate } from '@mcp-inspect/i18n/translate';
import { compact, indent } from '@mcp-inspect/json';
import { fits, isJson, jsonNode } from '@mcp-inspect/schema';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { blankPlaceholder, type ControlProps } from './control.ts';

export const MAX_FIELD_DEPTH = 24;

const formatJson = (text: string) => (!isJson(text) ? text : compact(text).length > 60 ? indent(text) : compact(text));

/** A JSON editor for a value that form fields cannot show. The reason appears under the editor. */
export function JsonControl({ field, node, path, input, onChange }: ControlProps) {
  const text = node.kind !== 'json' ? '' : node.pinned || path.length === 0 ? node.text : formatJson(node.text);
  const hasFields = field.kind !== 'json' && path.length <= MAX_FIELD_DEPTH;
  const canShowFields = hasFields && (text.trim() === '' || (isJson(text) && fits(field, text)));
  const mismatchReason = isJson(text)
    ? t('This value does not fit the field.')
    : t('The field comes back when this is valid JSON.');
  const reason = hasFields
    ? mismatchReason
    : field.reason
      ? translate(field.reason)
      : t('The form shows fields for only {count} levels.', { count: MAX_FIELD_DEPTH });
  return (
    <div data-json-field>
      <CodeEditor
        label={input['aria-label']}
        value={text}
        placeholder={blankPlaceholder({ field, node })}
        onChange={(next) => onChange({ kind: 'json', text: next, pinned: true })}
      />
      <p className={`mt-0.5 text-xs wrap-anywhere ${field.fault ? 'text-warn' : 'text-muted'}`}>
        {canShowFields ? (
          <button
            type="button"
            className="link"
            onClick={() => onChange(text.trim() ? jsonNode(text) : { kind: 'absent' })}
          >
            {t('Show as fields')}
          </button>
        ) : (
          t('{reason} Type JSON.', { reason })
        )}
      </p>
    </div>
  );
}
