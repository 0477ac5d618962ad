import type { ComponentProps } from 'react';
import { Button } from '../../ui/button.tsx';

/** A button that is small enough to fit beside a field's label. */
export const SmallButton = ({ className = '', ...rest }: ComponentProps<typeof Button>) => (
  <Button variant="quiet" className={`max-h-6 min-w-6 gap-1! px-1! text-xs font-normal! ${className}`} {...rest} />
);
