import { t } from '@mcp-inspect/i18n/translate';
import type { KeySource } from '@mcp-inspect/inspector/contract';
import type { Endpoint } from '@mcp-inspect/model';
import { call } from '../../data/backend.ts';
import { Button } from '../../ui/button.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { SecretInput } from '../../ui/secret-input.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { type EndpointChoice, useKeyStatus } from './use-model-choice.ts';

export interface TypedKey {
  key: string;
  shouldStore: boolean;
  /** A key was typed, and then the host was changed. */
  wasCleared?: true;
}

interface KeyFieldProps {
  choice: EndpointChoice;
  endpoint?: Endpoint;
  typed: TypedKey;
  onChange(typed: TypedKey): void;
}

function sourceText(source: KeySource | undefined, endpoint: Endpoint | undefined): string {
  if (source?.kind === 'variable') return t('Using the key in {variable}.', { variable: source.variable });
  if (source?.kind === 'stored') return t('Using the key that is stored on this computer.');
  if (source?.kind === 'typed') return t('Using the key that you typed, until mcp-inspect stops.');
  return endpoint?.needsKey
    ? t('Paste a key, or set {variable} before you start mcp-inspect.', { variable: endpoint.keyVariables[0] ?? '' })
    : t('Leave it empty if this address needs no key.');
}

/** The key is only in this field and in the Node process. It is no draft, and never comes back to the page. */
export function KeyField({ choice, endpoint, typed, onChange }: KeyFieldProps) {
  const { source, isStored } = useKeyStatus(choice) ?? {};
  const hasKey = source !== undefined && source.kind !== 'none';
  const typedHint = typed.shouldStore
    ? t('It is stored as plain text, in a file that only you can read.')
    : t('It is kept in memory until mcp-inspect stops.');
  const emptyHint =
    typed.wasCleared && !hasKey
      ? t('The key that you typed was for another address, so it was cleared. Paste one if this address needs it.')
      : sourceText(source, endpoint);
  return (
    <div className="space-y-1">
      <Labelled label={t('API key')} hint={typed.key ? typedHint : emptyHint}>
        {(control) => (
          <div className="flex items-center gap-2">
            <div className="min-w-0 flex-1">
              <SecretInput
                {...control}
                autoComplete="off"
                spellCheck={false}
                value={typed.key}
                placeholder={hasKey ? t('Paste another key to replace it') : undefined}
                onChange={(event) => onChange({ key: event.target.value, shouldStore: typed.shouldStore })}
                className="field font-mono text-xs placeholder:font-sans"
              />
            </div>
            {(isStored || source?.kind === 'typed') && (
              <Button onClick={() => attempt(() => call('forgetModelKey', { endpoint: choice }))}>
                {t('Forget the key')}
              </Button>
            )}
          </div>
        )}
      </Labelled>
      {typed.key && (
        <label className="flex items-center gap-1.5">
          <input
            type="checkbox"
            checked={typed.shouldStore}
            onChange={(event) => onChange({ ...typed, shouldStore: event.target.checked })}
          />
          {t('Remember this key on this computer')}
        </label>
      )}
    </div>
  );
}
