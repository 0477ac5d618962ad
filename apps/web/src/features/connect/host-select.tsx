import { HOST_IDS, HOSTS, type HostId } from '@mcp-inspect/config';
import { t } from '@mcp-inspect/i18n/translate';
import { Labelled } from '../../ui/labelled.tsx';

export function HostSelect({ host, onChange }: { host: HostId; onChange(host: HostId): void }) {
  return (
    <Labelled label={t('Host')}>
      {(control) => (
        <select {...control} className="field" value={host} onChange={({ target }) => onChange(target.value as HostId)}>
          {HOST_IDS.map((id) => (
            <option key={id} value={id}>
              {HOSTS[id].name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
