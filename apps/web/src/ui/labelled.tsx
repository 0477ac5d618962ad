import { type ReactNode, useId } from 'react';

export interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

interface LabelledProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  children(control: ControlProps): ReactNode;
}

/** A control with its label, and a hint or an error message below the control. */
export function Labelled({ label, hint, error, className = '', children }: LabelledProps) {
  const id = useId();
  return (
    <div className={`flex min-w-0 flex-col gap-1 ${className}`}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, 'aria-invalid': error !== undefined, 'aria-describedby': `${id}-note` })}
      <div id={`${id}-note`} aria-live="polite" className={`text-xs empty:hidden ${error ? 'text-bad' : 'text-muted'}`}>
        {error ?? hint}
      </div>
    </div>
  );
}
