import { t } from '@mcp-inspect/i18n/translate';
import { compact, indent } from '@mcp-inspect/json';
import type { ClientSettings } from '@mcp-inspect/protocol';
import { isModern, type ListKind, LOG_LEVELS, MODERN_REVISION } from '@mcp-inspect/protocol';
import { type ChangeEvent, useState } from 'react';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { readTimeout, timeoutText } from '../../data/timeout.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { CapabilitiesEditor, capabilitiesProblem } from './capabilities-editor.tsx';
import { rootUri } from './root-uri.ts';
import { RootsEditor } from './roots-editor.tsx';

const clientIdentity = ({ name, version, capabilities, apps }: ClientSettings) =>
  JSON.stringify([name, version, capabilities === undefined ? apps : compact(capabilities)]);

export function SettingsDialog({ onClose }: { onClose(): void }) {
  const call = useSessionCall();
  const saved: ClientSettings = JSON.parse(useSessionValue(({ live }) => JSON.stringify(live?.settings)) ?? '{}');
  const revision = useSessionValue(({ overview }) => overview.revision) ?? MODERN_REVISION;
  const canLog = useSessionValue(({ overview }) => overview.capabilities.includes('logging'));
  const listedKinds: ListKind[] = JSON.parse(
    useSessionValue(({ overview }) => JSON.stringify(overview.phase === 'ready' ? Object.keys(overview.counts) : [])) ??
      '[]',
  );
  const [settings, setSettings] = useState({
    ...saved,
    capabilities: saved.capabilities && indent(saved.capabilities),
  });
  const [typedTimeout, setTypedTimeout] = useState(timeoutText(useSessionValue(({ target }) => target?.timeoutMs)));
  const timeout = readTimeout(typedTimeout);
  const change = (part: Partial<ClientSettings>) => setSettings({ ...settings, ...part });
  const bind = (key: 'name' | 'version') => ({
    value: settings[key],
    onChange: (event: ChangeEvent<HTMLInputElement>) => change({ [key]: event.target.value }),
  });
  const isValid = !capabilitiesProblem(settings.capabilities);
  const hasNewIdentity = isValid && clientIdentity(settings) !== clientIdentity(saved);
  const unsetsLogLevel = canLog && saved.logLevel !== undefined && settings.logLevel === undefined;
  const needsRestart = (hasNewIdentity || unsetsLogLevel) && !isModern(revision);

  async function save() {
    const roots = settings.roots.map((root) => ({ ...root, uri: rootUri(root.uri) })).filter(({ uri }) => uri);
    const capabilities = settings.capabilities && compact(settings.capabilities);
    await call('configure', { settings: { ...settings, roots, capabilities } });
    await call('setTimeout', { timeoutMs: timeout.timeoutMs });
    if (needsRestart) await call('restart', {});
    else if (hasNewIdentity) await Promise.all(listedKinds.map((kind) => call('refresh', { kind })));
    onClose();
  }

  const actions = (
    <>
      {needsRestart && (
        <p className="flex-1 text-xs text-muted">
          {hasNewIdentity
            ? t('This change needs a restart: {revision} sends it only in the handshake.', { revision })
            : t('This change needs a restart: {revision} has no request that unsets the log level.', { revision })}
        </p>
      )}
      <Button onClick={onClose}>{t('Cancel')}</Button>
      <Button variant="primary" disabled={!isValid || timeout.error !== undefined} onClick={() => attempt(save)}>
        {needsRestart ? t('Save and restart') : t('Save')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('Client settings')} actions={actions} onClose={onClose}>
      <Labelled
        label={t('Timeout in seconds')}
        hint={t('0 means no timeout. A change also applies to pending calls, which count from now.')}
        error={timeout.error}
      >
        {(control) => (
          <input
            {...control}
            value={typedTimeout}
            onChange={({ target }) => setTypedTimeout(target.value)}
            inputMode="decimal"
            placeholder={t('Default')}
            className="field w-64"
          />
        )}
      </Labelled>
      <RootsEditor roots={settings.roots} onChange={(roots) => change({ roots })} />
      <Labelled
        label={t('Log level')}
        hint={
          canLog
            ? t('The least severe message that the server should send.')
            : t('This server does not declare logging.')
        }
      >
        {(control) => (
          <select
            {...control}
            value={settings.logLevel ?? ''}
            onChange={(event) => change({ logLevel: event.target.value || undefined })}
            className="field w-64"
          >
            <option value="">
              {isModern(revision) ? t('Not set: no messages') : t('Not set: the server’s default')}
            </option>
            {LOG_LEVELS.map((level) => (
              <option key={level}>{level}</option>
            ))}
          </select>
        )}
      </Labelled>
      <div className="grid grid-cols-[1fr_9rem] gap-2 border-t pt-3">
        <Labelled label={t('Client name')}>
          {(control) => <input {...control} {...bind('name')} className="field" />}
        </Labelled>
        <Labelled label={t('Version')}>
          {(control) => <input {...control} {...bind('version')} className="field" />}
        </Labelled>
      </div>
      <CapabilitiesEditor
        text={settings.capabilities}
        revision={revision}
        apps={settings.apps}
        onChange={(capabilities) => change({ capabilities })}
      />
      {settings.capabilities === undefined && (
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={settings.apps ?? false}
            onChange={({ target }) => change({ apps: target.checked })}
          />
          {t('Declare MCP Apps')}
          <span className="text-xs text-muted">{t('A server may list other tools without it.')}</span>
        </label>
      )}
    </Dialog>
  );
}
