import { Cable } from 'lucide-react';
import { Section } from '../connect/section.tsx';
import { Button } from '../ui/button.tsx';
import { RunningTaps } from './running-taps.tsx';
import { showTapDialog } from './tap-button.tsx';

/** On the connect screen. */
export function TapSection() {
  return (
    <Section title="Works here, but not in your host?">
      <div className="flex items-center gap-3 rounded-xl border py-2 pr-4 pl-3">
        <p className="flex-1 text-muted">
          A tap shows what Claude, Cursor or any other host really says to the server.
        </p>
        <Button icon={Cable} onClick={showTapDialog}>
          Set up a tap
        </Button>
      </div>
      <RunningTaps />
    </Section>
  );
}
