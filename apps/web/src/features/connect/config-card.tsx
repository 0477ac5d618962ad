import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ConfigSource, ListedConfig } from '@mcp-inspect/inspector/contract';
import { call } from '../../data/backend.ts';
import { showSession } from '../../data/route.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConfigProblems } from './config-problems.tsx';
import { ConfiguredServer } from './configured-server.tsx';

function Failure({ message, excerpt, caret = 0 }: NonNullable<ListedConfig['failure']>) {
  const [marked = ' '] = excerpt?.slice(caret) ?? '';
  return (
    <div className="p-2">
      <Notice tone="bad" title={translate(message)}>
        {excerpt?.trim() && (
          <p className="wire">
            {excerpt.slice(0, caret)}
            <mark className="rounded-xs bg-bad text-surface">{marked}</mark>
            {excerpt.slice(caret + marked.length)}
          </p>
        )}
      </Notice>
    </div>
  );
}

interface ConfigCardProps {
  config: ListedConfig;
  source: ConfigSource;
  onStarted?(): void;
}

/** One config with its servers. A click on one starts it. */
export function ConfigCard({ config, source, onStarted }: ConfigCardProps) {
  const { host, label, file, servers, problems, failure } = config;
  return (
    <section aria-label={`${host}, ${label}`} className="divide-y overflow-hidden rounded-xl border bg-surface">
      {file && (
        <div className="space-y-1 bg-panel px-3 py-1.5">
          <h4 className="flex items-baseline gap-2 whitespace-nowrap">
            <span className="font-semibold">{host}</span>{' '}
            <span title={file} className="truncate font-mono text-xs text-muted">
              {label}
            </span>
          </h4>
          <ConfigProblems problems={problems} withLines />
        </div>
      )}
      {failure ? (
        <Failure {...failure} />
      ) : servers.length === 0 ? (
        <p className="px-3 py-2 text-muted">
          {t('No server was found in this text. Each server needs a "command" or a "url".')}
        </p>
      ) : (
        <ul className="divide-y">
          {servers.map((server) => (
            <ConfiguredServer
              key={server.name}
              server={server}
              onStart={async (values, desktop) => {
                showSession((await call('connectConfigured', { source, name: server.name, values, desktop })).session);
                onStarted?.();
              }}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
