import type { Step } from '@mcp-inspect/diagnosis';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { Circle, CircleCheck, CircleX, LoaderCircle } from 'lucide-react';

const STYLES = {
  done: { Icon: CircleCheck, icon: 'text-ok', text: 'text-muted', status: t('done') },
  failed: { Icon: CircleX, icon: '', text: 'font-semibold text-bad', status: t('failed') },
  running: {
    Icon: LoaderCircle,
    icon: 'motion-safe:animate-spin',
    text: 'font-semibold text-accent',
    status: t('under way'),
  },
  ahead: { Icon: Circle, icon: 'text-edge', text: 'text-muted', status: t('not reached') },
};

export function ConnectionSteps({ steps }: { steps: Step[] }) {
  return (
    <ol aria-label={t('Connection steps')} className="flex min-h-5 flex-wrap items-center gap-2 text-xs">
      {steps.map(({ name, label, state }) => {
        const { Icon, icon, text, status } = STYLES[state];
        return (
          <li
            key={name}
            className={`relative flex items-center gap-1 not-first:before:mr-1 not-first:before:w-6 not-first:before:border-t not-first:before:border-edge ${text}`}
          >
            <Icon size={14} className={icon} aria-hidden />
            {translate(label)}
            <span className="sr-only">: {status}</span>
          </li>
        );
      })}
    </ol>
  );
}
