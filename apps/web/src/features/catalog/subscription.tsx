import { t } from '@mcp-inspect/i18n/translate';
import type { Row } from '@mcp-inspect/trace';
import { Bell, BellRing } from 'lucide-react';
import { useEffect } from 'react';
import { useCanSend, useSessionCall, useSessionValue } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

/** Without a delay, a server that reports a change after every read would be read in a tight loop. */
const REREAD_DELAY_MS = 250;

const useSubscribed = (uri: string | undefined) =>
  useSessionValue(({ live }) => uri !== undefined && live?.subscriptions.includes(uri)) ?? false;

export function SubscribeButton({ uri }: { uri: string }) {
  const call = useSessionCall();
  const subscribed = useSubscribed(uri);
  return (
    <Button
      variant="quiet"
      icon={subscribed ? BellRing : Bell}
      aria-pressed={subscribed}
      disabled={!useCanSend()}
      title={t('Read the resource again whenever the server reports a change')}
      onClick={() => attempt(() => call('subscribe', { uri, subscribed: !subscribed }))}
    >
      {t('Subscribe')}
    </Button>
  );
}

/** While a resource is subscribed to, reads it again after each update. */
export function useRereadOnChange(
  uri: string | undefined,
  template: string | undefined,
  runs: Row[] | undefined,
): void {
  const call = useSessionCall();
  const following = [useSubscribed(uri), useCanSend()].every(Boolean);
  const after = runs?.[0]?.id ?? 0;
  const idle = runs && runs[0]?.status !== 'pending';
  const changed = useLiveQuery(
    'resourceChanged',
    following && idle && uri !== undefined ? { uri, after } : undefined,
  ).data;
  useEffect(() => {
    if (!changed) return;
    const read = () => call('request', { method: 'resources/read', params: JSON.stringify({ uri }), template });
    const timer = setTimeout(() => attempt(read), REREAD_DELAY_MS);
    return () => clearTimeout(timer);
  }, [call, changed, uri, template]);
}
