import { t } from '@mcp-inspect/i18n/translate';
import { itemsOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { isValidHttpUrl } from '@mcp-inspect/protocol';
import { ExternalLink } from 'lucide-react';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function warningFor({ protocol, hostname, username }: URL): string | undefined {
  if (username) return t('The text before the @ is not the host. This page is on {hostname}.', { hostname });
  if (/(^|\.)xn--/.test(hostname)) return t('This host name contains non-ASCII letters. It may imitate another site.');
  if (protocol === 'http:' && !LOOPBACK.test(hostname)) return t('This address is not encrypted.');
  return undefined;
}

/** A page that the server wants opened. Nothing is fetched until the link is clicked. */
export function UrlCard({ elicitation }: { elicitation: string }) {
  const text = stringAt(elicitation, ['url']) ?? '';
  const url = isValidHttpUrl(text) ? new URL(text) : undefined;
  const warning = url && warningFor(url);
  return (
    <div className="space-y-2">
      <p className="wrap-anywhere whitespace-pre-wrap">{stringAt(elicitation, ['message'])}</p>
      <div className="space-y-1 rounded-lg border bg-panel p-3">
        <div className="flex items-center gap-2">
          <p className="flex-1 font-semibold wrap-anywhere">{url?.host ?? t('Not a web address')}</p>
          <CopyButton label={t('Copy the URL')} text={text} />
          {url && (
            <a
              href={url.href}
              target="_blank"
              rel="noreferrer noopener"
              className="inline-flex h-7 shrink-0 items-center gap-1.5 rounded-md border border-edge bg-surface px-2.5 font-medium hover:bg-hover"
            >
              <ExternalLink size={14} aria-hidden />
              {t('Open in a new tab')}
            </a>
          )}
        </div>
        <p className="wire text-muted">{text}</p>
      </div>
      {!url && <Notice tone="bad">{t('Only http and https addresses are opened.')}</Notice>}
      {warning && <Notice tone="warn">{warning}</Notice>}
    </div>
  );
}

/** The `data` of error -32042: pages to visit before the request can succeed. */
export function RequiredUrlElicitations({ data }: { data: string }) {
  const elicitations = itemsOf(sliceAt(data, ['elicitations'])).slice(0, 20);
  if (elicitations.length === 0) return null;
  return (
    <>
      {[...new Set(elicitations)].map((elicitation) => (
        <UrlCard key={elicitation} elicitation={elicitation} />
      ))}
      <p className="text-muted">{t('When you have finished on that page, run the request again.')}</p>
    </>
  );
}
