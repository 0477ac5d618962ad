import { Fragment, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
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

interface PanesProps {
  id: string;
  vertical?: boolean;
  panes: Pane[];
  /** The least average height of a pane, in pixels, when they are stacked. */
  stackedHeight?: number;
}

const MIN_STACKED = 90;

/** Resizable panes that remember their sizes under `id`. If they do not fit side by side, they stack and scroll. */
export function Panes({ id, vertical, panes, stackedHeight = 210 }: PanesProps) {
  const layout = useDefaultLayout({ id, panelIds: panes.map((pane) => pane.id), storage: localStorage });
  const frame = useRef<HTMLDivElement>(null);
  const needed = vertical ? 0 : panes.reduce((sum, { min }) => sum + min, 0);
  const [isStacked, setStacked] = useState(innerWidth < needed);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    // A hidden pane has no width.
    const observer = new ResizeObserver(() => element.offsetWidth > 0 && setStacked(element.offsetWidth < needed));
    observer.observe(element);
    return () => observer.disconnect();
  }, [needed]);
  const isColumn = vertical || isStacked;
  const [first, second, ...rest] = panes;
  if (isStacked && first && second && rest.length > 0) {
    // Three panes in one column would push the last out of sight, so the first stays at the side.
    const others = [second, ...rest];
    const content = <Panes id={`${id} others`} panes={others} stackedHeight={stackedHeight} />;
    return (
      <div ref={frame} className="size-full">
        <Panes id={`${id} narrow`} panes={[first, { ...second, id: 'others', size: '75%', content }]} />
      </div>
    );
  }
  return (
    <div ref={frame} className={`size-full ${isStacked ? 'overflow-y-auto' : ''}`}>
      <Group
        {...(isStacked ? {} : layout)}
        orientation={isColumn ? 'vertical' : 'horizontal'}
        style={isStacked ? { minHeight: panes.length * stackedHeight } : undefined}
        className="size-full"
      >
        {panes.map((pane, index) => (
          <Fragment key={pane.id}>
            {index > 0 && (
              <Separator
                aria-label={pane.resizeLabel}
                className={`bg-line outline-offset-0 hover:bg-accent ${isColumn ? 'h-px' : 'w-px'}`}
              />
            )}
            <Panel id={pane.id} defaultSize={pane.size} minSize={isStacked ? MIN_STACKED : pane.min}>
              {pane.content}
            </Panel>
          </Fragment>
        ))}
      </Group>
    </div>
  );
}
