import type { ComponentProps } from 'react';
import { isComposing } from '../../ui/keys.ts';

type MessageFieldProps = Omit<ComponentProps<'textarea'>, 'onChange'> & {
  onChange(text: string): void;
  onSend(): void;
};

/** Enter sends, unless it belongs to an input method. Shift+Enter adds a line. */
export function MessageField({ onChange, onSend, className = '', ...rest }: MessageFieldProps) {
  return (
    <textarea
      rows={1}
      className={`field block field-sizing-content max-h-32 w-full resize-none py-0.75 ${className}`}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return;
        event.preventDefault();
        if (!event.repeat) onSend();
      }}
      {...rest}
    />
  );
}
