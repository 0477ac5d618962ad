import { SEVERITIES } from '@mcp-inspect/checks/finding';
import { countOf } from '@mcp-inspect/i18n/units';
import { Bell, CircleCheck } from 'lucide-react';
import { useBackend } from '../../data/backend.ts';
import { useFindingsVersion } from '../../data/findings.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { FindingCard } from './finding-card.tsx';

function MutedRules() {
  const call = useSessionCall();
  const rules = useSessionValue(({ findings }) => findings?.mutedRules.join(' '));
  const isExported = useBackend((state) => state.isExported);
  if (!rules) return null;
  return (
    <div className="flex max-h-20 shrink-0 flex-wrap items-center gap-x-1 overflow-y-auto border-t px-3 py-1 text-xs">
      <h3 className="caption">Muted</h3>
      {rules.split(' ').map((rule) => (
        <Button
          key={rule}
          variant="quiet"
          icon={Bell}
          disabled={isExported}
          title={`Unmute ${rule}`}
          aria-label={`Unmute ${rule}`}
          className="font-mono"
          onClick={() => attempt(() => call('muteRule', { rule, muted: false }))}
        >
          {rule}
        </Button>
      ))}
    </div>
  );
}

export function FindingList() {
  const { data, error } = useQuery('findings', {}, useFindingsVersion());
  const heard = data?.filter(({ muted }) => !muted) ?? [];
  const [current, earlier] = [heard.filter((each) => !each.earlier), heard.filter((each) => each.earlier)];
  const counts = SEVERITIES.flatMap((name) => {
    const { length } = current.filter(({ severity }) => severity === name);
    return length > 0 ? countOf(length, name) : [];
  });
  return (
    <section aria-label="Findings" className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="font-semibold">Findings</h2>
        <p role="status" className="truncate text-xs text-muted">
          {counts.join(' · ')}
        </p>
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {!data && <EmptyState title={error ?? 'Checking…'} />}
        {data && current.length === 0 && (
          <EmptyState
            icon={CircleCheck}
            title={heard.length < data.length ? 'Nothing but muted findings' : 'No findings so far'}
          >
            Every message is checked against the specification and the limits of real hosts. Run a tool to have its
            result checked too.
          </EmptyState>
        )}
        {current.map((finding) => (
          <FindingCard key={finding.key} finding={finding} />
        ))}
        {earlier.length > 0 && (
          <details>
            <summary className="caption bg-panel px-3 py-1.5">
              {countOf(earlier.length, 'finding')} not seen since the last restart
            </summary>
            {earlier.map((finding) => (
              <FindingCard key={finding.key} finding={finding} />
            ))}
          </details>
        )}
      </div>
      <MutedRules />
    </section>
  );
}
