import { t } from '@mcp-inspect/i18n/translate';
import { startOf } from '@mcp-inspect/json';
import { ABSENT, FORMAT_EXAMPLES, isBase64, isSecret, stringKeyword } from '@mcp-inspect/schema';
import { Eye, EyeOff, Upload } from 'lucide-react';
import { type ChangeEvent, type KeyboardEvent, use, useRef, useState } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';
import { isComposing } from '../../ui/keys.ts';
import { base64Of } from '../../ui/read-blob.ts';
import { attempt } from '../../ui/toasts.tsx';
import { blankPlaceholder, type ControlProps, FormContext } from './control.ts';
import { useSuggestions } from './use-suggestions.tsx';

const MAX_FILE_MB = 5;
/** Laying out more base64 than this makes every keystroke in the form slow. */
const MAX_SHOWN_BASE64 = 20_000;

const GENERATORS = new Map<string | undefined, [label: string, make: () => string]>([
  ['date-time', [t('Now'), () => new Date().toISOString().replace(/\.\d+/, '')]],
  ['date', [t('Today'), () => new Date().toLocaleDateString('sv')]],
]);

async function readBase64(file: File): Promise<string> {
  if (file.size > MAX_FILE_MB * 1e6)
    throw new Error(
      t('{name} is larger than the {limit} MB limit. Choose a smaller file.', { name: file.name, limit: MAX_FILE_MB }),
    );
  return base64Of(file);
}

function FileButton({ onRead }: { onRead(base64: string): void }) {
  const picker = useRef<HTMLInputElement>(null);
  function read({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    target.value = '';
    if (file) attempt(async () => onRead(await readBase64(file)));
  }
  return (
    <>
      <input ref={picker} type="file" hidden onChange={read} />
      <Button icon={Upload} onClick={() => picker.current?.click()}>
        {t('Choose file')}
      </Button>
    </>
  );
}

/** Uses a textarea even for one line, because an input element drops the line breaks in pasted text. */
export function StringControl({ field, node, required, path, input, onChange }: ControlProps) {
  const { suggest, singleLine } = use(FormContext);
  const [revealed, setRevealed] = useState(false);
  const text = node.kind === 'string' ? node.text : '';
  const set = (next: string) => onChange(next === '' && !required ? ABSENT : { kind: 'string', text: next });
  const secret = isSecret(field);
  const hasCompletions = suggest && path.length === 1 && !secret;
  const { inputProps, list } = useSuggestions(
    text,
    hasCompletions ? (typed) => suggest(String(path[0]), typed) : undefined,
    set,
  );
  const format = stringKeyword(field, 'format');
  const example = isBase64(field) ? undefined : FORMAT_EXAMPLES.get(format);

  // Users press Enter out of habit, but a line break makes a URI or a date invalid. Shift+Enter still adds a break.
  const ignoresEnter = singleLine || (example !== undefined && format !== 'json');
  function onKeyDown(event: KeyboardEvent) {
    inputProps?.onKeyDown(event);
    const isUnmodified = !event.shiftKey && !event.ctrlKey && !event.metaKey && !isComposing(event.nativeEvent);
    if (ignoresEnter && event.key === 'Enter' && isUnmodified) event.preventDefault();
  }

  const [generatorLabel, generate] = GENERATORS.get(format) ?? [];
  const commonProps = {
    ...input,
    value: text,
    placeholder: blankPlaceholder({ field, node }, example),
    spellCheck: false,
    autoComplete: 'off',
    onChange: (event: { target: { value: string } }) => set(event.target.value),
  };
  const summary = t('{start}… {length, number} characters', { start: startOf(text, 16), length: text.length });
  return (
    <div className="relative flex items-start gap-1">
      {isBase64(field) && text.length > MAX_SHOWN_BASE64 ? (
        <input {...input} readOnly value={summary} className="field flex-1 text-muted" />
      ) : secret && !revealed ? (
        <input {...commonProps} type="password" className="field flex-1" />
      ) : (
        <textarea
          {...commonProps}
          {...inputProps}
          onKeyDown={onKeyDown}
          rows={text.split('\n', 10).length}
          className={`field max-h-56 flex-1 resize-none py-0.75 ${text ? 'field-sizing-content' : 'overflow-hidden whitespace-nowrap'}`}
        />
      )}
      {secret && (
        <IconButton
          label={revealed ? t('Hide') : t('Show')}
          icon={revealed ? EyeOff : Eye}
          onClick={() => setRevealed(!revealed)}
        />
      )}
      {generate && <Button onClick={() => set(generate())}>{generatorLabel}</Button>}
      {isBase64(field) && <FileButton onRead={(base64) => onChange({ kind: 'string', text: base64 })} />}
      {list}
    </div>
  );
}
