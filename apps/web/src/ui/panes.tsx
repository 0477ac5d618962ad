import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

export interface Pane {
  id: string;
  /** The accessible name of the divider before it. Every pane but the first needs one. */
  resizeLabel?: string;
  /** Such as "30%". */
  size: string;
  /** In pixels. */
  min: number;
  content: ReactNode;
}

/** Resizable panes that remember their sizes under `id`. */
export function Panes({ id, vertical, panes }: { id: string; vertical?: boolean; panes: Pane[] }) {
  const layout = useDefaultLayout({ id, panelIds: panes.map((pane) => pane.id), storage: localStorage });
  return (
    <Group {...layout} orientation={vertical ? 'vertical' : 'horizontal'} className="size-full">
      {panes.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && (
            <Separator
              aria-label={pane.resizeLabel}
              className={`bg-line outline-offset-0 hover:bg-accent ${vertical ? 'h-px' : 'w-px'}`}
            />
          )}
          <Panel id={pane.id} defaultSize={pane.size} minSize={pane.min}>
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
