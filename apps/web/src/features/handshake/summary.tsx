import { t, translate } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { failureText, isModern } from '@mcp-inspect/protocol';
import type { Handshake } from '@mcp-inspect/trace';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExternalLink } from '../../ui/external-link.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Capabilities } from './capabilities.tsx';

function VersionList({ title, versions, agreed }: { title: string; versions: string[]; agreed?: string }) {
  return (
    <div>
      <dt className="text-xs text-muted">{title}</dt>
      <dd className="mt-1 flex flex-wrap gap-1">
        {versions.length === 0 && <span className="text-xs text-muted">{t('None so far')}</span>}
        {[...new Set(versions)].map((version) => (
          <Badge key={version} tone={version === agreed ? 'ok' : 'neutral'}>
            {version === agreed && <Check size={12} aria-hidden />}
            {version}
          </Badge>
        ))}
      </dd>
    </div>
  );
}

function Versions({ client, server, agreed }: Pick<Handshake, 'client' | 'server'> & { agreed?: string }) {
  return (
    <dl className="grid grid-cols-2 gap-4">
      <VersionList title={t('The client offered')} versions={client.versions} agreed={agreed} />
      <VersionList title={t('The server named')} versions={server.versions} agreed={agreed} />
    </dl>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="space-y-1.5 border-t px-4 py-3 first:border-t-0">
      <h2 className="font-semibold">{title}</h2>
      {children}
    </div>
  );
}

function ServerInfo({ info }: { info: string }) {
  const [name, title, version, description, website] = ['name', 'title', 'version', 'description', 'websiteUrl'].map(
    (key) => stringAt(info, [key]),
  );
  return (
    <div className="space-y-1 px-4 py-3 wrap-anywhere">
      <h2 className="text-base font-semibold">
        {title ?? name ?? t('A server with no name')}{' '}
        <span className="ml-1 font-mono text-xs font-normal text-muted">
          {title && name} {version ?? t('(no version)')}
        </span>
      </h2>
      {description && <p>{description}</p>}
      {website && <ExternalLink href={website} />}
    </div>
  );
}

function Progress() {
  const phase = useSessionValue(({ overview }) => overview.phase);
  const failure = useSessionValue(({ overview }) => overview.failure && translate(failureText(overview.failure)));
  if (phase === 'ready') return null;
  return (
    <div className="px-4 py-3">
      {failure ? (
        <Notice tone="bad" title={failure}>
          {t('The diagram shows the steps before the failure. Choose a step to read its exact text.')}
        </Notice>
      ) : (
        <Notice>
          {phase === 'closed' ? t('This connection has ended.') : t('Connecting. Steps appear as they happen.')}
        </Notice>
      )}
    </div>
  );
}

/** The versions, capabilities and instructions that the client and the server exchanged. */
export function Summary({ handshake: { client, server, revision } }: { handshake: Handshake }) {
  const modern = isModern(revision);
  return (
    <>
      <Progress />
      {server.info && <ServerInfo info={server.info} />}
      <Section title={revision ? t('Protocol {revision}', { revision }) : t('Protocol not agreed')}>
        <Versions client={client} server={server} agreed={revision} />
        {modern && (
          <p className="text-xs text-muted">
            {t('This revision has no handshake and no session: server/discover only asks what the server offers.')}
          </p>
        )}
      </Section>
      <Section title={t('Capabilities')}>
        <div className="grid grid-cols-2 gap-4">
          <Capabilities side="client" text={client.capabilities} />
          <Capabilities side="server" text={server.capabilities} />
        </div>
      </Section>
      {server.seq !== undefined && (
        <Section title={t('Instructions')}>
          {server.instructions ? (
            <Markdown text={server.instructions} />
          ) : (
            <p className="text-muted">{t('None. A server can give instructions that tell the model how to use it.')}</p>
          )}
        </Section>
      )}
      {modern && client.meta && (
        <Section title={t('Sent with every request, in _meta')}>
          <JsonTree text={client.meta} />
        </Section>
      )}
    </>
  );
}
