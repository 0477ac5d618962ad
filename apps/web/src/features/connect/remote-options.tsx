import { t } from '@mcp-inspect/i18n/translate';
import { useState } from 'react';
import { Labelled } from '../../ui/labelled.tsx';
import { SecretInput } from '../../ui/secret-input.tsx';
import { EMPTY_REMOTE_FIELDS, type RemoteFields } from './remote-fields.ts';
import { useTargetForm } from './target-form.ts';

type CheckboxName = 'clientCredentials' | 'insecure';

function TextField({
  name,
  label,
  placeholder,
}: {
  name: Exclude<keyof RemoteFields, CheckboxName>;
  label: string;
  placeholder: string;
}) {
  const value = useTargetForm((form) => form[name]);
  const Input = name === 'bearer' || name === 'clientSecret' ? SecretInput : 'input';
  return (
    <Labelled label={label}>
      {(control) => (
        <Input
          {...control}
          value={value}
          placeholder={placeholder}
          spellCheck={false}
          autoComplete="off"
          onChange={(event) => useTargetForm.setState({ [name]: event.target.value })}
          className="field font-mono text-xs"
        />
      )}
    </Labelled>
  );
}

function CheckboxField({ name, label }: { name: CheckboxName; label: string }) {
  const checked = useTargetForm((form) => form[name]);
  return (
    <label className="flex min-h-7 items-center gap-2 self-end">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => useTargetForm.setState({ [name]: event.target.checked })}
      />
      {label}
    </label>
  );
}

/** Collapsed unless one of its fields is set, so that no active setting is hidden. */
export function RemoteOptions() {
  const isUsed = useTargetForm((form) =>
    Object.keys(EMPTY_REMOTE_FIELDS).some((name) => form[name as keyof RemoteFields]),
  );
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <details
      open={isUsed || wasOpened}
      onToggle={(event) => setWasOpened(event.currentTarget.open)}
      className="col-span-4"
    >
      <summary className="font-medium">
        {t('Sign-in and certificates')}{' '}
        <span className="font-normal text-muted">· {t('most OAuth servers need none of this')}</span>
      </summary>
      <div className="grid grid-cols-2 gap-3 pt-3">
        <TextField name="bearer" label={t('Bearer token')} placeholder={t('Used instead of signing in')} />
        <TextField name="scope" label={t('Scopes')} placeholder={t('Default: the scopes that the server asks for')} />
        <TextField name="clientId" label={t('Client ID')} placeholder={t('The ID of a pre-registered client')} />
        <TextField name="clientSecret" label={t('Client secret')} placeholder={t('If that client has one')} />
        <TextField
          name="clientKey"
          label={t('Client key file')}
          placeholder={t('A PEM private key, instead of a secret')}
        />
        <CheckboxField name="clientCredentials" label={t('Use client credentials, with no browser')} />
        <div className="col-span-2">
          <TextField
            name="clientMetadataUrl"
            label={t('Client metadata URL')}
            placeholder="https://example.com/client.json"
          />
        </div>
        <TextField name="ca" label={t('CA file')} placeholder={t('A PEM file with extra certificates to trust')} />
        <CheckboxField name="insecure" label={t("Do not check this server's certificate")} />
      </div>
    </details>
  );
}
