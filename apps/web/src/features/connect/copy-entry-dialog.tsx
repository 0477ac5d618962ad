import { HOSTS, type HostId, wrapInShell, writeEntry } from '@mcp-inspect/config';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { MASK } from '@mcp-inspect/protocol';
import { type ReactNode, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { HostSelect } from './host-select.tsx';

const APP_FOLDERS: Record<string, string> = { darwin: '~/Library/Application Support', win32: '%APPDATA%' };

let lastHost: HostId = 'claude-desktop';

export function CopyEntryDialog({ onClose }: { onClose(): void }) {
  const [withSecrets, setWithSecrets] = useState(false);
  const [entersFolderChoice, setEntersFolderChoice] = useState<boolean>();
  const { data, error } = useQuery('portableTarget', { withSecrets });
  const defaultName = useSessionValue(sessionName)?.replace(/[^\p{L}\p{N}_-]+/gu, '-') ?? '';
  const platform = useBackend(({ app }) => app?.platform ?? '');
  const [name, setName] = useState(defaultName);
  const [host, setHost] = useState(lastHost);
  const { projectFiles, userFiles, usesCwd } = HOSTS[host];
  const folder = data && !usesCwd && 'command' in data.target ? data.target.cwd : undefined;
  const entersFolder = folder !== undefined && (entersFolderChoice ?? data?.needsFolder ?? false);
  const target = data && (entersFolder ? wrapInShell(data.target, platform) : data.target);
  const entry = target && writeEntry(host, name.trim() || defaultName, target);
  const isMasked = entry?.text.includes(MASK);
  const [file, otherFile] = [
    projectFiles[0],
    userFiles[0]?.replace('<app>', APP_FOLDERS[platform] ?? '~/.config'),
  ].filter(Boolean);
  const fileName = (text: ReactNode) => <span className="font-mono text-ink">{text}</span>;
  return (
    <Dialog
      title={t('Copy as a config entry')}
      onClose={onClose}
      actions={entry && <CopyButton label={t('Copy entry')} text={entry.text} showLabel />}
    >
      <div className="grid grid-cols-2 gap-3">
        <HostSelect
          host={host}
          onChange={(chosen) => {
            lastHost = chosen;
            setHost(chosen);
          }}
        />
        <Labelled label={t('Name')}>
          {(control) => (
            <input {...control} value={name} onChange={(event) => setName(event.target.value)} className="field" />
          )}
        </Labelled>
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        {otherFile
          ? rich('Merge it into {file} or {otherFile}', { file: fileName(file), otherFile: fileName(otherFile) })
          : rich('Merge it into {file}', { file: fileName(file) })}
      </p>
      {error && <Notice tone="bad">{error}</Notice>}
      {folder && (
        <label className="flex items-center gap-2 wrap-anywhere">
          <input
            type="checkbox"
            checked={entersFolder}
            onChange={(event) => setEntersFolderChoice(event.target.checked)}
          />
          {t('Start it in {folder}, through a shell', { folder })}
        </label>
      )}
      {(isMasked || withSecrets) && (
        <label className="flex items-center gap-2">
          <input type="checkbox" checked={withSecrets} onChange={(event) => setWithSecrets(event.target.checked)} />
          {t('Include the secrets')}
        </label>
      )}
      {entry && isMasked && (
        <Notice tone="warn" title={t('Fill in {names}', { names: entry.placeholders })}>
          {t('Values that may be secret are left out. After pasting, replace each {mask} with its value.', {
            mask: MASK,
          })}
        </Notice>
      )}
      <section aria-label={t('Entry')} className="wire min-h-40 rounded-md border bg-panel px-3 py-2">
        {entry?.text}
      </section>
      {entry?.notes.map(translate).map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
    </Dialog>
  );
}
