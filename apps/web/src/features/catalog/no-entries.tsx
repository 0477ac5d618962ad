import { t } from '@mcp-inspect/i18n/translate';
import { LISTS } from '@mcp-inspect/protocol';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CatalogTabName } from '../../data/entry-id.ts';
import { useIsLive, useSessionValue } from '../../data/session.ts';
import { EmptyState } from '../../ui/notice.tsx';

/** Says why a tab has nothing to list. `answered` is whether the server replied to the list request. */
export function NoEntries({
  tab,
  answered,
  children,
}: {
  tab: CatalogTabName;
  answered: boolean;
  children: ReactNode;
}) {
  const phase = useSessionValue(({ overview }) => overview.phase);
  const isLive = useIsLive();
  const declared = useSessionValue(({ overview }) => overview.capabilities.includes(tab));
  const requestsFail = useSessionValue(({ overview }) => overview.requestsFail);
  const { method } = LISTS[tab];

  function explain(): [title: string, advice: string] {
    if (answered) {
      return [
        t('The server lists no {tab, select, tools {tools} resources {resources} other {prompts}}', { tab }),
        t('Register them in your code before the line that starts the server. Then restart the server.'),
      ];
    }
    if (!isLive) {
      return [
        t('No {tab, select, tools {tools} resources {resources} other {prompts}} in this trace', { tab }),
        t('The trace contains no reply to {method}.', { method }),
      ];
    }
    if (phase === 'connecting') return [t('Connecting…'), t('The list appears when the server answers.')];
    if (phase !== 'ready' || (declared && requestsFail)) {
      return [
        t('No {tab, select, tools {tools} resources {resources} other {prompts}} were listed', { tab }),
        phase === 'ready'
          ? t('The request failed. See the log for what happened.')
          : t('The server is not connected. See the log for what happened.'),
      ];
    }
    if (declared) {
      return [
        t('Listing {tab, select, tools {tools} resources {resources} other {prompts}}…', { tab }),
        t('{method} has no reply yet. The log shows the request.', { method }),
      ];
    }
    return [
      t('The server offers no {tab, select, tools {tools} resources {resources} other {prompts}}', { tab }),
      t('It does not declare the “{capability}” capability, so hosts will not ask for any.', { capability: tab }),
    ];
  }

  const [title, advice] = explain();
  return (
    <EmptyState icon={Inbox} title={title}>
      <p>{advice}</p>
      {children}
    </EmptyState>
  );
}
