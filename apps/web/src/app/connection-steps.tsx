import type { Step } from '@mcp-inspect/diagnosis/steps';
import { Circle, CircleCheck, CircleX, LoaderCircle } from 'lucide-react';

const LOOKS = {
  done: { Icon: CircleCheck, icon: 'text-ok', text: 'text-muted', said: 'done' },
  failed: { Icon: CircleX, icon: '', text: 'font-semibold text-bad', said: 'failed' },
  running: {
    Icon: LoaderCircle,
    icon: 'motion-safe:animate-spin',
    text: 'font-semibold text-accent',
    said: 'under way',
  },
  ahead: { Icon: Circle, icon: 'text-edge', text: 'text-muted', said: 'not reached' },
};

export function ConnectionSteps({ steps }: { steps: Step[] }) {
  return (
    <ol aria-label="Connection steps" className="flex min-h-5 flex-wrap items-center gap-2 text-xs">
      {steps.map(({ label, state }) => {
        const { Icon, icon, text, said } = LOOKS[state];
        return (
          <li
            key={label}
            className={`relative flex items-center gap-1 not-first:before:mr-1 not-first:before:w-6 not-first:before:border-t not-first:before:border-edge ${text}`}
          >
            <Icon size={14} className={icon} aria-hidden />
            {label}
            <span className="sr-only">: {said}</span>
          </li>
        );
      })}
    </ol>
  );
}
