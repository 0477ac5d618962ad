import { t } from '@mcp-inspect/i18n/translate';
import { REVISIONS } from '@mcp-inspect/protocol';
import type { ChangeEvent } from 'react';
import { useBackend } from '../../data/backend.ts';
import { Labelled } from '../../ui/labelled.tsx';
import type { RemoteFields } from './remote-fields.ts';
import { RemoteOptions } from './remote-options.tsx';
import { type FieldError, looksLikeUrl, type TargetForm, useTargetForm } from './target-form.ts';

const LINES = 'field field-sizing-content max-h-40 min-h-14 py-1 font-mono text-xs/5';

/** The settings that apply to the kind of target that is typed. */
export function TargetOptions({ error }: { error?: FieldError }) {
  const form = useTargetForm();
  const cwd = useBackend(({ app }) => app?.cwd);
  const errorOf = (field: keyof TargetForm) => (error?.field === field ? error.message : undefined);
  const bind = (field: Exclude<keyof TargetForm, keyof RemoteFields>) => ({
    value: form[field],
    spellCheck: false,
    autoComplete: 'off',
    onChange: (event: ChangeEvent<{ value: string }>) => useTargetForm.setState({ [field]: event.target.value }),
  });
  return (
    <div className="grid grid-cols-4 gap-3">
      {looksLikeUrl(form.line) ? (
        <>
          <Labelled label={t('Headers')} error={errorOf('headers')} className="col-span-4">
            {(control) => (
              <textarea {...control} {...bind('headers')} placeholder="Authorization: Bearer …" className={LINES} />
            )}
          </Labelled>
          <Labelled label={t('Transport')} className="col-span-2">
            {(control) => (
              <select {...control} {...bind('transport')} className="field">
                <option value="">{t('Detect')}</option>
                <option value="http">Streamable HTTP</option>
                <option value="sse">HTTP+SSE (2024-11-05)</option>
              </select>
            )}
          </Labelled>
        </>
      ) : (
        <>
          <Labelled label={t('Environment')} error={errorOf('env')} className="col-span-4">
            {(control) => (
              <textarea {...control} {...bind('env')} placeholder={t('KEY=value, one per line')} className={LINES} />
            )}
          </Labelled>
          <Labelled label={t('Working folder')} className="col-span-2">
            {(control) => (
              <input
                {...control}
                {...bind('cwd')}
                disabled={form.desktop === 'on'}
                placeholder={cwd}
                className="field font-mono text-xs"
              />
            )}
          </Labelled>
        </>
      )}
      <Labelled label={t('Protocol')}>
        {(control) => (
          <select {...control} {...bind('protocol')} className="field">
            <option value="">{t('Negotiate')}</option>
            {form.protocol === 'legacy' && <option value="legacy">legacy</option>}
            {REVISIONS.map((revision) => (
              <option key={revision} value={revision}>
                {revision}
              </option>
            ))}
          </select>
        )}
      </Labelled>
      <Labelled label={t('Timeout in seconds')} error={errorOf('timeout')}>
        {(control) => (
          <input
            {...control}
            {...bind('timeout')}
            inputMode="decimal"
            placeholder={t('60, or 0 for none')}
            className="field"
          />
        )}
      </Labelled>
      {looksLikeUrl(form.line) && <RemoteOptions />}
      {!looksLikeUrl(form.line) && (
        <label className="col-span-4 flex flex-wrap items-center gap-x-2">
          <input
            type="checkbox"
            checked={form.desktop === 'on'}
            onChange={(event) => useTargetForm.setState({ desktop: event.target.checked ? 'on' : '' })}
          />
          {t('Start as a desktop host would')}{' '}
          <span className="text-xs text-muted">{t('from another folder, with a short PATH and few variables')}</span>
        </label>
      )}
      {!looksLikeUrl(form.line) && form.overHttp !== undefined && (
        <label className="col-span-4 flex flex-wrap items-center gap-x-2">
          <input
            type="checkbox"
            checked={form.overHttp === 'on'}
            onChange={(event) => useTargetForm.setState({ overHttp: event.target.checked ? 'on' : '' })}
          />
          {t('Start it, then connect to the address that it prints')}
        </label>
      )}
    </div>
  );
}
