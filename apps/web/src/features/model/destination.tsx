import { t } from '@mcp-inspect/i18n/translate';
import type { Endpoint, ModelChoice } from '@mcp-inspect/model';
import { Globe, Laptop } from 'lucide-react';
import { findEndpoint } from './use-model-choice.ts';

export function destinationText({ url, isLocal }: Endpoint): string {
  const { host } = new URL(url);
  return isLocal
    ? t('Messages, tool definitions and results go to {host}, on this computer.', { host })
    : t('Messages, tool definitions and results leave this computer, and go to {host}.', { host });
}

export function DestinationIcon({ endpoint, className = '' }: { endpoint: Endpoint; className?: string }) {
  const Icon = endpoint.isLocal ? Laptop : Globe;
  return <Icon size={13} className={`shrink-0 ${className}`} aria-hidden />;
}

/** One sentence that says where a model's requests go. */
export function ModelDestination({ choice }: { choice: ModelChoice | undefined }) {
  const endpoint = findEndpoint(choice);
  if (!endpoint) return null;
  return (
    <p className="flex gap-1.5 text-xs wrap-anywhere text-muted">
      <DestinationIcon endpoint={endpoint} className="mt-px" />
      {destinationText(endpoint)}
    </p>
  );
}
