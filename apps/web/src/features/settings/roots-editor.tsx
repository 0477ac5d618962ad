import { t } from '@mcp-inspect/i18n/translate';
import type { ClientSettings } from '@mcp-inspect/protocol';
import { Plus, X } from 'lucide-react';
import { useBackend } from '../../data/backend.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { rootUri } from './root-uri.ts';

type Roots = ClientSettings['roots'];

function UriHint({ typed }: { typed: string }) {
  const uri = rootUri(typed);
  if (!uri) return null;
  if (!uri.startsWith('file://')) {
    return (
      <p className="text-xs text-warn">{t('Servers expect a file:// URI or a full path. This is sent as it is.')}</p>
    );
  }
  return uri === typed ? null : <p className="text-xs wrap-anywhere text-muted">{t('Sent as {uri}', { uri })}</p>;
}

export function RootsEditor({ roots, onChange }: { roots: Roots; onChange(roots: Roots): void }) {
  const cwd = useBackend(({ app }) => app?.cwd ?? '');
  return (
    <fieldset className="space-y-1.5">
      <legend className="font-medium">{t('Roots')}</legend>
      <p className="text-xs text-muted">
        {t('The folders that the server should work in. They are sent when the server asks for them.')}
      </p>
      {roots.map((root, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no id
        <div key={index} className="space-y-0.5">
          <div className="flex gap-2">
            <input
              aria-label={t('Path or URI of root {number}', { number: index + 1 })}
              placeholder={t('A full path, or file:///…')}
              spellCheck={false}
              value={root.uri}
              onChange={(event) => onChange(roots.with(index, { ...root, uri: event.target.value }))}
              className="field flex-1 font-mono text-xs"
            />
            <input
              aria-label={t('Name of root {number}', { number: index + 1 })}
              placeholder={t('Name (optional)')}
              value={root.name ?? ''}
              onChange={(event) => onChange(roots.with(index, { ...root, name: event.target.value || undefined }))}
              className="field w-36"
            />
            <IconButton
              label={t('Remove root {number}', { number: index + 1 })}
              icon={X}
              onClick={() => onChange(roots.toSpliced(index, 1))}
            />
          </div>
          <UriHint typed={root.uri} />
        </div>
      ))}
      <Button icon={Plus} onClick={() => onChange([...roots, { uri: roots.length === 0 ? cwd : '' }])}>
        {t('Add a root')}
      </Button>
    </fieldset>
  );
}
