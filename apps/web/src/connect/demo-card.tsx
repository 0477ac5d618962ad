import { FlaskConical, Play } from 'lucide-react';
import { Button } from '../ui/button.tsx';

export function DemoCard({ busy, onStart }: { busy: boolean; onStart(): void }) {
  return (
    <div className="flex items-center gap-3 rounded-xl bg-accent-soft p-4">
      <span className="flex size-9 shrink-0 items-center justify-center rounded-lg bg-surface text-accent">
        <FlaskConical size={18} aria-hidden />
      </span>
      <div className="flex-1">
        <h3 className="font-semibold">No server at hand?</h3>
        <p className="text-muted">Explore a small task board with tools, resources and prompts.</p>
      </div>
      <Button icon={Play} disabled={busy} onClick={onStart}>
        Start the demo server
      </Button>
    </div>
  );
}
