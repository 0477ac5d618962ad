import type { Handshake } from '@mcp-inspect/trace/view/connection-queries';
import { Check } from 'lucide-react';
import { Badge } from '../../ui/badge.tsx';

function Offer({ title, versions, agreed }: { title: string; versions: string[]; agreed?: string }) {
  return (
    <div>
      <dt className="text-xs text-muted">{title}</dt>
      <dd className="mt-1 flex flex-wrap gap-1">
        {versions.length === 0 && <span className="text-xs text-muted">None so far</span>}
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

export function Versions({ client, server, agreed }: Pick<Handshake, 'client' | 'server'> & { agreed?: string }) {
  return (
    <dl className="grid grid-cols-2 gap-4">
      <Offer title="The client offered" versions={client.versions} agreed={agreed} />
      <Offer title="The server named" versions={server.versions} agreed={agreed} />
    </dl>
  );
}
