import { useState } from 'react';
import { Labelled } from '../../ui/labelled.tsx';
import { NO_REMOTE_FIELDS, type RemoteFields } from './remote-fields.ts';
import { useTargetForm } from './target-form.ts';

type Switch = 'clientCredentials' | 'insecure';

function Text({
  name,
  label,
  placeholder,
}: {
  name: Exclude<keyof RemoteFields, Switch>;
  label: string;
  placeholder: string;
}) {
  const value = useTargetForm((form) => form[name]);
  return (
    <Labelled label={label}>
      {(control) => (
        <input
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

function Check({ name, label }: { name: Switch; label: string }) {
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

/** Folded away unless something in it is set, so that a setting never applies unseen. */
export function RemoteOptions() {
  const isUsed = useTargetForm((form) =>
    Object.keys(NO_REMOTE_FIELDS).some((name) => form[name as keyof RemoteFields]),
  );
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <details
      open={isUsed || wasOpened}
      onToggle={(event) => setWasOpened(event.currentTarget.open)}
      className="col-span-4"
    >
      <summary className="font-medium">
        Sign-in and certificates <span className="font-normal text-muted">· most OAuth servers need none of this</span>
      </summary>
      <div className="grid grid-cols-2 gap-3 pt-3">
        <Text name="bearer" label="Bearer token" placeholder="Sent in place of signing in" />
        <Text name="scope" label="Scopes" placeholder="Those that the server asks for" />
        <Text name="clientId" label="Client ID" placeholder="Of a pre-registered client" />
        <Text name="clientSecret" label="Client secret" placeholder="If that client has one" />
        <Text name="clientKey" label="Client key file" placeholder="A PEM private key, in place of a secret" />
        <Check name="clientCredentials" label="Use client credentials, with no browser" />
        <div className="col-span-2">
          <Text name="clientMetadataUrl" label="Client metadata URL" placeholder="https://example.com/client.json" />
        </div>
        <Text name="ca" label="CA file" placeholder="The path of a PEM file to trust too" />
        <Check name="insecure" label="Do not check this server's certificate" />
      </div>
    </details>
  );
}
