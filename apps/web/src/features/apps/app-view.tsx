import { t } from '@mcp-inspect/i18n/translate';
import { useIsLive, useIsTap } from '../../data/session.ts';
import type { AppViewProps } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { Notice } from '../../ui/notice.tsx';
import { Problems, ShowRowsButton, Steps } from './view-report.tsx';

// An exported file runs no view, so its script leaves the bridge out.
const LiveView = import.meta.env.IS_VIEWER ? undefined : lazyWithSuspense(() => import('./live-view.tsx'), 'LiveView');

function RecordedView({ row }: { row: number }) {
  const report = useLiveQuery('appReport', { row }).data;
  const isTap = useIsTap();
  return (
    <section aria-label={t('App')} className="space-y-2">
      <Notice title={isTap ? t('A tap does not run this tool’s view') : t('A recording does not run this tool’s view')}>
        <p>
          {report
            ? t('This is what happened when the view last ran. Connect to the server to see it again.')
            : t('Connect to the server and run the tool to see it.')}
        </p>
      </Notice>
      {report && (
        <div className="@container overflow-clip rounded-md border">
          <div className="flex items-center bg-panel pr-1">
            <Steps report={report} />
            <ShowRowsButton report={report} />
          </div>
          <Problems problems={report.problems} />
        </div>
      )}
    </section>
  );
}

/** The view of a tool call (MCP Apps). */
export function AppView(props: AppViewProps) {
  const isLive = useIsLive();
  if (isLive && LiveView) return <LiveView {...props} />;
  return props.row === undefined ? null : <RecordedView row={props.row} />;
}
