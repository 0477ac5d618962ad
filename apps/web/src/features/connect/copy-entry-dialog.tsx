import { HOSTS, type HostId } from '@mcp-inspect/config/hosts';
import { writeEntry } from '@mcp-inspect/config/write-entry';
import { MASK } from '@mcp-inspect/protocol/mask';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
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
  const files = [projectFiles[0], userFiles[0]?.replace('<app>', APP_FOLDERS[platform] ?? '~/.config')];
  return (
    <Dialog
      title="Copy as a config entry"
      onClose={onClose}
      actions={entry && <CopyButton label="Copy entry" text={entry.text} showLabel />}
    >
      <div className="grid grid-cols-2 gap-3">
        <HostSelect
          host={host}
          onChange={(chosen) => {
            lastHost = chosen;
            setHost(chosen);
          }}
        />
        <Labelled label="Name">
          {(control) => (
            <input {...control} value={name} onChange={(event) => setName(event.target.value)} className="field" />
          )}
        </Labelled>
      </div>
      <p className="text-xs wrap-anywhere text-muted">
        Merge it into <span className="font-mono text-ink">{files.filter(Boolean).join(' or ')}</span>
      </p>
      {error && <Notice tone="bad">{error}</Notice>}
      {entry?.text.includes(MASK) && (
        <Notice tone="warn" title={`Fill in ${entry.placeholders.join(', ')}`}>
          Secrets and variables never reach this page. After pasting, replace each {MASK} with its value.
        </Notice>
      )}
      <section aria-label="Entry" className="wire min-h-40 rounded-md border bg-panel px-3 py-2">
        {entry?.text}
      </section>
      {entry?.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
    </Dialog>
  );
}
