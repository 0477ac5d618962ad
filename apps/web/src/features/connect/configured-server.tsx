import { t } from '@mcp-inspect/i18n/translate';
import type { ListedServer } from '@mcp-inspect/inspector/contract';
import { Globe, Play, Terminal } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SecretInput } from '../../ui/secret-input.tsx';
import { ConfigProblems } from './config-problems.tsx';

type Values = Record<string, string>;

interface ValuesFormProps {
  server: ListedServer;
  busy: boolean;
  onSubmit(values: Values): void;
  onCancel(): void;
}

function ValuesForm({ server, busy, onSubmit, onCancel }: ValuesFormProps) {
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Values);
  }
  return (
    <form
      aria-label={t('Values for {name}', { name: server.name })}
      onSubmit={submit}
      className="max-w-md space-y-2 py-1"
    >
      {server.needs.map(({ name, description, isSecret }, index) => {
        const Input = isSecret ? SecretInput : 'input';
        return (
          <Labelled key={name} label={description ?? name}>
            {(control) => (
              <Input
                {...control}
                name={name}
                autoFocus={index === 0}
                autoComplete="off"
                spellCheck={false}
                className="field font-mono text-xs"
              />
            )}
          </Labelled>
        );
      })}
      <div className="flex items-center gap-2">
        <Button type="submit" variant="primary" disabled={busy}>
          {t('Start')}
        </Button>
        <Button onClick={onCancel}>{t('Cancel')}</Button>
        <span className="text-xs text-muted">{t('These values are not stored.')}</span>
      </div>
    </form>
  );
}

interface ConfiguredServerProps {
  server: ListedServer;
  onStart(values: Values, desktop: boolean): Promise<void>;
}

export function ConfiguredServer({ server, onStart }: ConfiguredServerProps) {
  const { name, summary, isRemote, isDisabled, helper, needs, problems } = server;
  const [asking, setAsking] = useState<{ desktop: boolean }>();
  const [{ busy = false, error }, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  const desktopLabel = t('Start {name} as a desktop host would', { name });
  const Icon = isRemote ? Globe : Terminal;

  function start(values: Values, desktop: boolean) {
    setAttempt({ busy: true });
    onStart(values, desktop).catch((failure) => setAttempt({ error: failure.message }));
  }
  const choose = (desktop: boolean) => (needs.length > 0 ? setAsking({ desktop }) : start({}, desktop));

  return (
    <li>
      <div className="flex items-center pr-2 has-enabled:hover:bg-panel">
        <button
          type="button"
          disabled={busy || summary === undefined}
          title={summary}
          onClick={() => choose(false)}
          className="flex min-h-9 min-w-0 flex-1 items-center gap-2.5 px-3 py-1 text-left -outline-offset-2"
        >
          <Icon size={14} className="shrink-0 text-muted" aria-hidden />
          <span className="max-w-48 shrink-0 truncate font-medium">{name}</span>{' '}
          <span className="flex-1 font-mono text-xs wrap-anywhere text-muted">{summary}</span>
          {isDisabled && <Badge>{t('disabled in its host')}</Badge>}
          {needs.length > 0 && (
            <Badge tone="accent">
              {t('{count, plural, one {asks for a value} other {asks for values}}', { count: needs.length })}
            </Badge>
          )}
          {summary !== undefined && (
            <span className="flex shrink-0 items-center gap-1 font-medium text-accent">
              <Play size={12} aria-hidden /> {isRemote ? t('Connect') : t('Start')}
            </span>
          )}
        </button>
        {summary !== undefined && !isRemote && (
          <Button
            variant="quiet"
            aria-label={desktopLabel}
            title={desktopLabel}
            disabled={busy}
            onClick={() => choose(true)}
            className="font-normal!"
          >
            {t('as a desktop host')}
          </Button>
        )}
      </div>
      <div className="space-y-1 pr-3 pb-2 pl-9 empty:hidden">
        <ConfigProblems problems={problems} />
        {helper && (
          <p className="text-xs text-muted">
            {t('mcp-inspect does not run the command in "{helper}", so its headers are not sent.', { helper })}
          </p>
        )}
        {asking && (
          <ValuesForm
            {...{ server, busy }}
            onSubmit={(values) => start(values, asking.desktop)}
            onCancel={() => setAsking(undefined)}
          />
        )}
        {error && (
          <div role="alert">
            <Notice tone="bad">{error}</Notice>
          </div>
        )}
      </div>
    </li>
  );
}
