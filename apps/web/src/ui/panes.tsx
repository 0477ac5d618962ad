import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

export interface Pane {
  id: string;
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
              aria-label={`Resize the ${pane.id} pane`}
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
