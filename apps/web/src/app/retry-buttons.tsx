import type { Remedy } from '@mcp-inspect/diagnosis';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { Pencil, RotateCw, Wrench } from 'lucide-react';
import { showConnectScreen } from '../data/route.ts';
import { useSessionCall, useSessionId } from '../data/session.ts';
import { Button } from '../ui/button.tsx';
import { attempt } from '../ui/toasts.tsx';

export function RetryButtons({ remedy }: { remedy?: Remedy }) {
  const session = useSessionId();
  const call = useSessionCall();
  return (
    <div className="inline-flex flex-wrap gap-2 text-ink">
      {remedy && (
        <Button variant="primary" icon={Wrench} onClick={() => attempt(() => call('applyRemedy', {}))}>
          <span className="max-w-md truncate">{translate(remedy.label)}</span>
        </Button>
      )}
      <Button variant={remedy ? 'plain' : 'primary'} icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
        {t('Retry')}
      </Button>
      <Button icon={Pencil} onClick={() => showConnectScreen(session)}>
        {t('Edit and retry')}
      </Button>
    </div>
  );
}
