import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-accent px-3 text-on-accent enabled:hover:brightness-110',
  danger: 'bg-bad px-3 text-on-accent enabled:hover:brightness-110',
  plain: 'border border-edge bg-surface px-2.5 enabled:hover:bg-hover',
  quiet:
    'px-2 text-muted enabled:not-aria-pressed:hover:bg-hover enabled:not-aria-pressed:hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent',
};

type ButtonProps = ComponentProps<'button'> & { variant?: keyof typeof VARIANTS; icon?: LucideIcon };

export function Button({ variant = 'plain', icon: Icon, className = '', children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`inline-flex h-7 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-50 ${VARIANTS[variant]} ${className}`}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = '', ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" aria-label={label} title={label} className={`w-7 px-0! ${className}`} {...rest} />;
}
