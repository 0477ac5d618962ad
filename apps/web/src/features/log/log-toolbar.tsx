import { countOf } from '@mcp-inspect/i18n/units';
import type { RowWindow } from '@mcp-inspect/trace/view/log-queries';
import { ArrowDownToLine, SquarePen } from 'lucide-react';
import { useSessionValue } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { ExportButton } from '../traces/export-button.tsx';
import { Activity } from './activity.tsx';
import { FilterBox } from './filter-box.tsx';
import type { Lines } from './list/use-lines.ts';
import { setComposing, useLogState } from './log-state.ts';

function describeCount({ matching, total, searched }: RowWindow): string {
  const count = `${matching === total ? '' : `${matching.toLocaleString('en')} of `}${countOf(total, 'row')}`;
  return searched < 1 ? `${count}, ${Math.floor(searched * 100)}% searched` : count;
}

export function LogToolbar({ list: { window, following, setFollowing } }: { list: Lines }) {
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const composing = useLogState((state) => state.composing ?? false);
  return (
    <div className="toolbar @container">
      <h2 className="font-semibold">Log</h2>
      <FilterBox problem={window.problem} />
      <span className="mr-auto text-xs whitespace-nowrap text-muted tabular-nums">{describeCount(window)}</span>
      <Activity />
      <Button
        variant="quiet"
        icon={ArrowDownToLine}
        title="Keep the newest row in view"
        aria-pressed={following}
        onClick={() => setFollowing(!following)}
      >
        <span className="@max-2xl:sr-only">Follow</span>
      </Button>
      <ExportButton />
      {isLive && (
        <Button
          variant="quiet"
          icon={SquarePen}
          title="Send any text as a frame"
          aria-pressed={composing}
          onClick={() => setComposing(!composing)}
        >
          <span className="@max-2xl:sr-only">Compose</span>
        </Button>
      )}
    </div>
  );
}
