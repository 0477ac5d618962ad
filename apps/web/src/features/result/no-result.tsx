import { Play } from 'lucide-react';
import { Fragment } from 'react';
import { useCanSend } from '../../data/session.ts';
import { Kbd } from '../../ui/kbd.tsx';
import { COMMAND_KEY } from '../../ui/keys.ts';
import { EmptyState } from '../../ui/notice.tsx';

const FIRST_KEYS = [
  [`${COMMAND_KEY} ↵`, 'Send this request'],
  [`${COMMAND_KEY} K`, 'Find a tool or an action'],
  ['?', 'See all shortcuts'],
] as const;

export function NoResult({ hint }: { hint: string }) {
  const canSend = useCanSend();
  return (
    <EmptyState icon={Play} title="No result yet">
      <p>{hint}</p>
      {canSend && (
        <dl className="mx-auto grid w-fit grid-cols-[auto_auto] items-baseline gap-x-3 gap-y-2 pt-3 text-xs">
          {FIRST_KEYS.map(([keys, does]) => (
            <Fragment key={keys}>
              <dt className="text-right">
                <Kbd>{keys}</Kbd>
              </dt>
              <dd className="text-left">{does}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </EmptyState>
  );
}
