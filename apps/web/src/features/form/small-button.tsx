import type { ComponentProps } from 'react';
import { Button } from '../../ui/button.tsx';

/** Fits on a field's label line. */
export const SmallButton = ({ className = '', ...rest }: ComponentProps<typeof Button>) => (
  <Button variant="quiet" className={`max-h-6 min-w-6 gap-1! px-1! text-xs font-normal! ${className}`} {...rest} />
);
