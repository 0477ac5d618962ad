// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its rows absolutely
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active row
import { t } from '@mcp-inspect/i18n/translate';
import type { ReactNode } from 'react';
import { TimeHeading } from '../../ui/time.tsx';

const COLUMNS = {
  time: { label: <TimeHeading />, layout: 'w-23 justify-end tabular-nums text-muted @max-sm:hidden' },
  message: { label: t('Message'), layout: 'min-w-0 flex-1 gap-1.5 overflow-hidden' },
  status: { label: t('Status'), layout: 'w-19' },
  duration: { label: t('Duration'), layout: 'w-14 justify-end tabular-nums text-muted @max-md:hidden' },
  size: { label: t('Size'), layout: 'w-14 justify-end tabular-nums text-muted @max-3xl:hidden' },
  waterfall: { label: t('Waterfall'), layout: 'relative mx-2 w-[13%] @max-3xl:hidden' },
};
type Column = keyof typeof COLUMNS;

export const LINE_CLASSES = 'absolute inset-x-0 flex h-5.5 gap-2 pr-2 text-xs whitespace-nowrap @max-sm:pl-1';

export function Cells({ header, ...content }: Partial<Record<Column, ReactNode>> & { header?: boolean }) {
  return Object.entries(COLUMNS).map(([name, { label, layout }]) => (
    <div key={name} role={header ? 'columnheader' : 'gridcell'} className={`flex shrink-0 items-center ${layout}`}>
      {header ? label : content[name as Column]}
    </div>
  ));
}

export const HeaderLine = () => (
  <div role="row" aria-rowindex={1} className={`${LINE_CLASSES} top-0 z-1 border-b bg-panel text-muted`}>
    <Cells header />
  </div>
);
