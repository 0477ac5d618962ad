import { t } from '@mcp-inspect/i18n/translate';
import { Cable, type LucideIcon, Play, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { showTapDialog } from './tap-button.tsx';

interface QuickStartProps {
  icon: LucideIcon;
  title: string;
  action: ReactNode;
  /** Highlights the card that a new user should try first. */
  isPrimary?: boolean;
  children: ReactNode;
}

function QuickStart({ icon: Icon, title, action, isPrimary, children }: QuickStartProps) {
  return (
    <section aria-label={title} className={`space-y-2 rounded-xl p-4 ${isPrimary ? 'bg-accent-soft' : 'bg-panel'}`}>
      <h3 className="flex items-start gap-2 font-semibold">
        <Icon size={16} className="mt-0.5 shrink-0 text-accent" aria-hidden />
        {title}
      </h3>
      <p className="pb-1 text-muted">{children}</p>
      {action}
    </section>
  );
}

/** The ways to start without typing a command. */
export function QuickStarts({ busy, onStartDemo }: { busy: boolean; onStartDemo(): void }) {
  const startDemo = (
    <Button icon={Play} disabled={busy} onClick={onStartDemo}>
      {t('Start the demo server')}
    </Button>
  );
  const setUpTap = (
    <Button icon={Cable} onClick={showTapDialog}>
      {t('Set up a tap')}
    </Button>
  );
  return (
    <div className="space-y-3">
      <QuickStart icon={Sparkles} title={t('No server yet?')} action={startDemo} isPrimary>
        {t('Explore a small task board with tools, resources and prompts.')}
      </QuickStart>
      <QuickStart icon={Cable} title={t('Works here, but not in your host?')} action={setUpTap}>
        {t('A tap shows what Claude, Cursor or any other host sends to the server.')}
      </QuickStart>
    </div>
  );
}
