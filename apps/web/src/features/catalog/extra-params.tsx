import { withMember } from '@mcp-inspect/json/compose';
import { membersOf, sliceAt, stringAt } from '@mcp-inspect/json/slices';
import { clip } from '@mcp-inspect/json/text';
import { isModern } from '@mcp-inspect/protocol/spec';
import { useSessionValue } from '../../data/session.ts';
import { Notice } from '../../ui/notice.tsx';

interface ExtraParamsProps {
  definition: string | null;
  extra?: string;
  onChange(extra: string | undefined): void;
}

/** Params beside the arguments: the wish for a task, and whatever a request brought along from the log. */
export function ExtraParams({ definition, extra, onChange }: ExtraParamsProps) {
  const clientChooses = useSessionValue(({ overview }) => !isModern(overview.revision));
  const offersTask = clientChooses && stringAt(definition ?? undefined, ['execution', 'taskSupport']) === 'optional';
  const others = membersOf(extra).flatMap(([key]) => (offersTask && key === 'task' ? [] : key));
  return (
    <>
      {offersTask && (
        <label className="flex w-fit items-center gap-1.5">
          <input
            type="checkbox"
            checked={sliceAt(extra, ['task']) !== undefined}
            onChange={({ target }) => onChange(withMember(extra, 'task', target.checked ? '{}' : undefined))}
          />
          Call it as a task
        </label>
      )}
      {others.length > 0 && (
        <Notice>
          Also sent, as in the earlier request: <code className="text-xs">{clip(others.join(', '))}</code>.{' '}
          <button type="button" className="link" onClick={() => onChange(undefined)}>
            Leave out
          </button>
        </Notice>
      )}
    </>
  );
}
