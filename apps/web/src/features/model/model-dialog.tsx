import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { endpointOf, findProvider, type ModelChoice, type ModelFormat, PROVIDERS } from '@mcp-inspect/model';
import { type KeyboardEvent, useState } from 'react';
import { call } from '../../data/backend.ts';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useAppQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { isComposing, isSendKey } from '../../ui/keys.ts';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { DestinationIcon, destinationText } from './destination.tsx';
import { KeyField, type TypedKey } from './key-field.tsx';
import { ModelNameField } from './model-name-field.tsx';
import { findEndpoint } from './use-model-choice.ts';

const OTHER = 'other';
const NO_KEY: TypedKey = { key: '', shouldStore: false };
const FORMAT_NAMES: Record<ModelFormat, string> = {
  chat: 'Chat Completions',
  responses: 'Responses',
  anthropic: 'Anthropic Messages',
  gemini: 'Gemini',
};
const PROVIDER_GROUPS = [
  { label: t('Online, with an API key'), providers: PROVIDERS.filter((each) => each.keyVariables.length > 0) },
  { label: t('On this computer'), providers: PROVIDERS.filter((each) => each.keyVariables.length === 0) },
];

interface Fields {
  /** A preset's id, `OTHER`, or empty before the user has chosen. */
  provider: string;
  url: string;
  api: ModelFormat;
  model: string;
  extraBody: string;
}

function fieldsOf({ provider, url, api, model = '', extraBody = '' }: Partial<ModelChoice> = {}): Fields {
  const preset = findProvider(provider);
  return {
    provider: provider ?? (url === undefined ? '' : OTHER),
    url: url ?? preset?.url ?? '',
    api: api ?? preset?.api ?? 'chat',
    model,
    extraBody,
  };
}

/** What equals the preset is left out, so that a stored choice follows a preset that changes. */
function choiceOf({ provider, url, api, model, extraBody }: Fields): ModelChoice {
  const preset = findProvider(provider);
  return {
    provider: preset?.id,
    url: url.trim() === preset?.url ? undefined : url.trim(),
    api: api === preset?.api ? undefined : api,
    model: model.trim(),
    extraBody: extraBody.trim() || undefined,
  };
}

const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : undefined);

/** What was typed in an open dialog, by the choice that it began with. A reload keeps it, but never a key. */
const unsaved = sessionStore<Record<string, Fields | undefined>>({}, 'model-dialog');

function RecentChoices({ onPick }: { onPick(choice: ModelChoice): void }) {
  const { data = [] } = useAppQuery('recentModels', {});
  if (data.length < 2) return null;
  return (
    <fieldset aria-label={t('Recent models')} className="flex min-w-0 flex-wrap items-center gap-1.5">
      <span className="caption">{t('Recent')}</span>
      {data.map((choice) => (
        <Button key={JSON.stringify(choice)} className="h-6! max-w-64 text-xs" onClick={() => onPick(choice)}>
          <span className="truncate">{choice.model}</span>{' '}
          <span className="font-normal text-muted">{findEndpoint(choice)?.name}</span>
        </Button>
      ))}
    </fieldset>
  );
}

interface ModelDialogProps {
  initial?: ModelChoice;
  /** Without it, the choice becomes the page's. */
  onChoose?(choice: ModelChoice): void;
  onClose(): void;
}

export function ModelDialog({ initial, onChoose, onClose }: ModelDialogProps) {
  const session = useSessionId();
  const [draftKey] = useState(() => JSON.stringify(fieldsOf(initial)));
  const [fields, setFields] = useState(() => unsaved.get(session)[draftKey] ?? fieldsOf(initial));
  const [typedKey, setTypedKey] = useState(NO_KEY);
  const [hadExtraBody] = useState(fields.extraBody !== '');
  const [problem, setProblem] = useState<string>();
  const [isSaving, setSaving] = useState(false);
  const choice = choiceOf(fields);
  const where = { provider: choice.provider, url: choice.url, api: choice.api };
  const endpoint = fields.url.trim() ? findEndpoint(where) : undefined;
  const canSave = fields.url.trim() !== '' && choice.model !== '' && !isSaving;

  function change(part: Partial<Fields>) {
    const next = { ...fields, ...part };
    // A key that was typed for one host must not go to the next.
    const origin = originOf(fields.url);
    if (typedKey.key && origin && origin !== originOf(next.url)) setTypedKey({ ...NO_KEY, wasCleared: true });
    setFields(next);
    // An address that is refused may hold a password or a key.
    unsaved.set(session, { [draftKey]: findEndpoint(choiceOf(next)) ? next : { ...next, url: '' } });
    setProblem(undefined);
  }

  function close() {
    unsaved.set(session, { [draftKey]: undefined });
    onClose();
  }

  async function save() {
    if (!canSave) return;
    setSaving(true);
    try {
      endpointOf(choice);
      if (typedKey.key.trim()) await call('setModelKey', { endpoint: where, ...typedKey });
      await call('chooseModel', { choice, isDefault: !onChoose });
      onChoose?.(choice);
      close();
    } catch (error) {
      setProblem(translate(errorText(error)));
    }
    setSaving(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || isComposing(event.nativeEvent)) return;
    // React passes events through the portal, to a screen that may send something on Enter.
    event.stopPropagation();
    if (isSendKey(event.nativeEvent) || (event.target as Element).matches('input, select[size]')) void save();
  }

  const actions = (
    <>
      <Button onClick={close}>{t('Cancel')}</Button>
      <Button variant="primary" disabled={!canSave} onClick={save}>
        {t('Use this model')}
      </Button>
    </>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the fields inside
    <div className="contents" onKeyDown={onKeyDown}>
      <Dialog title={t('Choose a model')} actions={actions} onClose={close}>
        <RecentChoices onPick={(recent) => change(fieldsOf(recent))} />
        <div className="grid grid-cols-[3fr_2fr] gap-3">
          <Labelled label={t('Provider')}>
            {(control) => (
              <select
                {...control}
                value={fields.provider}
                onChange={({ target: { value } }) =>
                  change(fieldsOf(value === OTHER ? { url: '' } : { provider: value }))
                }
                className="field"
              >
                {fields.provider === '' && <option value="">{t('Choose…')}</option>}
                {PROVIDER_GROUPS.map(({ label, providers }) => (
                  <optgroup key={label} label={label}>
                    {providers.map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                  </optgroup>
                ))}
                <option value={OTHER}>{t('Another address')}</option>
              </select>
            )}
          </Labelled>
          {fields.provider && (
            <Labelled label={t('API format')}>
              {(control) => (
                <select
                  {...control}
                  value={fields.api}
                  onChange={(event) => change({ api: event.target.value as ModelFormat })}
                  className="field"
                >
                  {Object.entries(FORMAT_NAMES).map(([api, name]) => (
                    <option key={api} value={api}>
                      {name}
                    </option>
                  ))}
                </select>
              )}
            </Labelled>
          )}
        </div>
        {fields.provider === '' ? (
          <div className="space-y-2 text-muted">
            <p>{t('A model shows you which of your tools it picks, and which arguments it writes.')}</p>
            <p>
              {t(
                'An online provider needs your API key, and may charge for each request. Ollama, llama.cpp and LM Studio run a model on this computer, with no key.',
              )}
            </p>
            <p>{t('Nothing is sent until you ask for it.')}</p>
          </div>
        ) : (
          <>
            <Labelled label={t('Address')}>
              {(control) => (
                <input
                  {...control}
                  autoComplete="off"
                  spellCheck={false}
                  value={fields.url}
                  placeholder="http://127.0.0.1:8000/v1"
                  onChange={(event) => change({ url: event.target.value })}
                  className="field font-mono text-xs"
                />
              )}
            </Labelled>
            {endpoint && (
              <div className="flex gap-2 rounded-md bg-panel px-2.5 py-2 wrap-anywhere">
                <DestinationIcon endpoint={endpoint} className="mt-0.75 text-muted" />
                <p>
                  {destinationText(endpoint)}{' '}
                  {!endpoint.isLocal && /^http:/i.test(endpoint.url) && (
                    <b className="font-medium text-warn">{t('They and the key are not encrypted on the way.')} </b>
                  )}
                  <span className="text-muted">{t('Nothing is sent until you ask for it.')}</span>
                </p>
              </div>
            )}
            <KeyField choice={where} endpoint={endpoint} typed={typedKey} onChange={setTypedKey} />
            <ModelNameField
              key={JSON.stringify(where)}
              endpoint={fields.url.trim() ? where : undefined}
              typedKey={typedKey.key}
              value={fields.model}
              onChange={(model) => change({ model })}
            />
            <details open={hadExtraBody}>
              <summary className="caption py-1">{t('More options')}</summary>
              <Labelled
                label={t('Extra body')}
                hint={t('A JSON object that is added to each request. It is shown in the log, so put no key in it.')}
              >
                {(control) => (
                  <textarea
                    {...control}
                    spellCheck={false}
                    value={fields.extraBody}
                    placeholder='{"temperature": 0}'
                    onChange={(event) => change({ extraBody: event.target.value })}
                    className="field wire field-sizing-content max-h-48 min-h-12 py-1"
                  />
                )}
              </Labelled>
            </details>
          </>
        )}
        <div role="alert" className="sticky bottom-0 empty:hidden">
          {problem && <Notice tone="bad">{problem}</Notice>}
        </div>
      </Dialog>
    </div>
  );
}
