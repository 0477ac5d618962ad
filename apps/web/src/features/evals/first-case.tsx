import { t } from '@mcp-inspect/i18n/translate';
import { type LucideIcon, MessageSquare, Pencil, Sparkles, Target } from 'lucide-react';
import { navigate } from '../../data/route.ts';
import { rich } from '../../ui/rich.tsx';

function Way({
  icon: Icon,
  title,
  onClick,
  children,
}: {
  icon: LucideIcon;
  title: string;
  onClick(): void;
  children: string;
}) {
  return (
    <button
      type="button"
      className="flex flex-col gap-1 rounded-lg border border-edge p-3 text-left hover:border-accent hover:bg-panel"
      onClick={onClick}
    >
      <span className="flex items-center gap-1.5 font-medium text-accent">
        <Icon size={14} aria-hidden />
        {title}
      </span>{' '}
      <span className="text-xs text-muted">{children}</span>
    </button>
  );
}

export function FirstCase({ path, write, draft }: { path: string; write(): void; draft(): void }) {
  return (
    <div className="flex h-full flex-col items-center justify-center-safe gap-1.5 overflow-y-auto p-4 text-center">
      <Target size={22} strokeWidth={1.5} className="mb-1 shrink-0 text-muted" aria-hidden />
      <h2 className="font-semibold">{t('Does a model choose the right tool?')}</h2>
      <p className="max-w-xl text-balance text-muted">
        {t(
          'An eval case is something that a user might say, and the call that should follow. A model is asked several times. You see how often it is right, and which description misleads it.',
        )}
      </p>
      <div className="my-2 grid max-w-2xl grid-cols-3 gap-3">
        <Way icon={Pencil} title={t('Write a case')} onClick={write}>
          {t('Type a message, and choose the tool that it should lead to.')}
        </Way>
        <Way icon={MessageSquare} title={t('Save one from a chat')} onClick={() => navigate({ tab: 'chat' })}>
          {t('Ask in the Chat tab, then choose “Save as eval case” at your message.')}
        </Way>
        <Way icon={Sparkles} title={t('Let a model draft some')} onClick={draft}>
          {t('It reads your tools and proposes cases, which you check and accept.')}
        </Way>
      </div>
      <p className="max-w-xl text-xs wrap-anywhere text-muted">
        {rich('Cases are saved in {path}. Commit that file, and {command} runs them in CI.', {
          path,
          command: <code>mcp-inspect eval</code>,
        })}
      </p>
    </div>
  );
}
