import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import { KeyRound, ShieldX, Unplug } from 'lucide-react';
import { type FormEvent, useEffect, useState } from 'react';
import { useBackend } from '../data/backend.ts';
import { ConnectionLostError, openLink } from '../data/socket.ts';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { EmptyState, Loading } from '../ui/notice.tsx';
import { dismissErrorToast } from '../ui/toasts.tsx';

function PasteLink() {
  const [text, setText] = useState('');
  function submit(event: FormEvent) {
    event.preventDefault();
    openLink(text);
    setText('');
  }
  return (
    <form onSubmit={submit} className="flex gap-2 text-ink">
      <input
        aria-label={t('Link or token')}
        placeholder={t('Paste the link or its token')}
        className="field w-64 flex-1 font-mono text-xs"
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" variant="primary" disabled={!text.trim()}>
        {t('Open')}
      </Button>
    </form>
  );
}

/** Shown instead of the page until the proxy has sent its first state. */
export function SocketScreen() {
  const status = useBackend((state) => state.socketStatus);
  const refusal = useBackend((state) => state.refusal);
  if (status === 'refused') {
    return (
      <EmptyState icon={ShieldX} title={t('mcp-inspect refused this page')}>
        <p>{refusal}</p>
      </EmptyState>
    );
  }
  if (status === 'lost') {
    return (
      <EmptyState icon={Unplug} title={t('mcp-inspect is not answering')}>
        <p>{t('Check that it still runs in your terminal. This page keeps trying.')}</p>
      </EmptyState>
    );
  }
  if (status !== 'no-token' && status !== 'wrong-token') return <Loading>{t('Connecting to mcp-inspect…')}</Loading>;
  return (
    <EmptyState
      icon={KeyRound}
      title={status === 'no-token' ? t('Open the link from your terminal') : t('This token is not valid')}
    >
      <p>
        {status === 'no-token'
          ? t(
              'mcp-inspect can start programs, so this page needs the token in the link that it printed when it started.',
            )
          : t('Each run of mcp-inspect makes a new token. Use the link that the latest run printed in your terminal.')}
      </p>
      <p className="wire rounded-md bg-hover px-2 py-1">{location.origin}/#token=…</p>
      <PasteLink />
    </EmptyState>
  );
}

/** Shown above the content when the socket closes later, so that the content stays visible. */
export function SocketBanner() {
  const status = useBackend((state) => state.socketStatus);
  useEffect(() => {
    if (status === 'open') dismissErrorToast(ConnectionLostError);
  }, [status]);
  if (status === 'open') return null;
  if (status === 'wrong-token' || status === 'no-token') {
    return (
      <Banner tone="warn" icon={<KeyRound size={14} aria-hidden />} actions={<PasteLink />}>
        <b className="font-medium">{t('This tab is from an earlier run of mcp-inspect.')}</b>
        {sentenceGap()}
        {t('Use the new link in your terminal.')}
      </Banner>
    );
  }
  return (
    <Banner tone="warn" icon={<Unplug size={14} aria-hidden />}>
      <b className="font-medium">{t('mcp-inspect has stopped, or cannot be reached.')}</b>
      {sentenceGap()}
      {t('The log and your arguments are kept. This page reconnects when mcp-inspect runs again.')}
    </Banner>
  );
}
