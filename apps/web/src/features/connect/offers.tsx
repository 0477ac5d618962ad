import { Cable, type LucideIcon, Play, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { showTapDialog } from './tap-button.tsx';

interface OfferProps {
  icon: LucideIcon;
  title: string;
  action: ReactNode;
  /** The one that a newcomer should see first. */
  leading?: boolean;
  children: ReactNode;
}

function Offer({ icon: Icon, title, action, leading, children }: OfferProps) {
  return (
    <section aria-label={title} className={`space-y-2 rounded-xl p-4 ${leading ? 'bg-accent-soft' : 'bg-panel'}`}>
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
export function Offers({ busy, onStartDemo }: { busy: boolean; onStartDemo(): void }) {
  const startDemo = (
    <Button icon={Play} disabled={busy} onClick={onStartDemo}>
      Start the demo server
    </Button>
  );
  const setUpTap = (
    <Button icon={Cable} onClick={showTapDialog}>
      Set up a tap
    </Button>
  );
  return (
    <div className="space-y-3">
      <Offer icon={Sparkles} title="No server at hand?" action={startDemo} leading>
        Explore a small task board with tools, resources and prompts.
      </Offer>
      <Offer icon={Cable} title="Works here, but not in your host?" action={setUpTap}>
        A tap shows what Claude, Cursor or any other host really says to the server.
      </Offer>
    </div>
  );
}
