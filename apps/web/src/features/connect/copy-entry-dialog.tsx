import { HOSTS, type HostId, writeEntry } from '@mcp-inspect/config';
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
  const { data: target, error } = useQuery('portableTarget', {});
  const ownName = useSessionValue(sessionName)?.replace(/[^\p{L}\p{N}_-]+/gu, '-') ?? '';
  const platform = useBackend(({ app }) => app?.platform ?? '');
  const [name, setName] = useState(ownName);
  const [host, setHost] = useState(lastHost);
  const entry = target && writeEntry(host, name.trim() || ownName, target);
  const { projectFiles, userFiles } = HOSTS[host];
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
      {entry?.text.includes(MASK) && (
        <Notice tone="warn" title={t('Fill in {names}', { names: entry.placeholders })}>
          {t(
            'This page does not have the values of secrets and variables. After pasting, replace each {mask} with its value.',
            { mask: MASK },
          )}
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
