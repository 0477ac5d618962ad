import { t } from '@mcp-inspect/i18n/translate';
import { Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import { IconButton } from './button.tsx';

/** A field whose value is hidden until the user asks to see it. */
export function SecretInput(props: ComponentProps<'input'>) {
  const [isShown, setShown] = useState(false);
  return (
    <div className="flex items-center gap-1">
      <input {...props} type={isShown ? 'text' : 'password'} className={`min-w-0 flex-1 ${props.className}`} />
      <IconButton
        data-repeatable
        label={t('Show the value')}
        icon={isShown ? EyeOff : Eye}
        aria-pressed={isShown}
        aria-controls={props.id}
        onClick={() => setShown(!isShown)}
      />
    </div>
  );
}
