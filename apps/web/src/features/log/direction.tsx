import { t } from '@mcp-inspect/i18n/translate';
import type { Side } from '@mcp-inspect/protocol';
import { ArrowLeft, ArrowRight, Dot } from 'lucide-react';

export function Direction({ from }: { from?: Side }) {
  if (!from) return <Dot size={12} className="shrink-0 text-muted" aria-hidden />;
  const Arrow = from === 'client' ? ArrowRight : ArrowLeft;
  const label = from === 'client' ? t('from the client') : t('from the server');
  return (
    <span role="img" aria-label={label} title={label} className="shrink-0">
      <Arrow size={12} className={from === 'client' ? 'text-accent' : 'text-json-key'} aria-hidden />
    </span>
  );
}
