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

/** One row or column of panes. If they do not fit side by side, they stack and scroll. */
function PaneGroup({ id, vertical, panes, stackedHeight = 180 }: PanesProps) {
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

/** Resizable panes that remember their sizes under `id`. */
export function Panes({ id, panes, ...rest }: PanesProps) {
  const [first, ...others] = panes;
  if (!first || others.length < 2) return <PaneGroup id={id} panes={panes} {...rest} />;
  // Three panes in one column would push the last out of sight, so the first stays at the side while the others stack.
  // They are nested at every width: a change of parent would close their dialogs and restart an app's view.
  const share = 100 - Number.parseFloat(first.size);
  const inner = others.map((pane) => ({ ...pane, size: `${(Number.parseFloat(pane.size) / share) * 100}%` }));
  const beside = {
    id: 'others',
    resizeLabel: others[0]?.resizeLabel,
    size: `${share}%`,
    min: Math.max(...others.map(({ min }) => min)),
    content: <PaneGroup id={`${id} others`} panes={inner} {...rest} />,
  };
  return <PaneGroup id={id} panes={[first, beside]} />;
}
