import { t } from '@mcp-inspect/i18n/translate';
import { clip, membersOf, sliceAt, stringAt, withMember } from '@mcp-inspect/json';
import { isModern } from '@mcp-inspect/protocol';
import { useSessionValue } from '../../data/session.ts';
import { Notice } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';

interface ExtraParamsProps {
  definition: string | null;
  extra?: string;
  onChange(extra: string | undefined): void;
}

/** Params other than the arguments: the task option, and any that were copied from a request in the log. */
export function ExtraParams({ definition, extra, onChange }: ExtraParamsProps) {
  const clientCanRequestTask = useSessionValue(({ overview }) => !isModern(overview.revision));
  const isTaskOptional =
    clientCanRequestTask && stringAt(definition ?? undefined, ['execution', 'taskSupport']) === 'optional';
  const others = membersOf(extra).flatMap(([key]) => (isTaskOptional && key === 'task' ? [] : key));
  return (
    <>
      {isTaskOptional && (
        <label className="flex w-fit items-center gap-1.5">
          <input
            type="checkbox"
            checked={sliceAt(extra, ['task']) !== undefined}
            onChange={({ target }) => onChange(withMember(extra, 'task', target.checked ? '{}' : undefined))}
          />
          {t('Call it as a task')}
        </label>
      )}
      {others.length > 0 && (
        <Notice>
          {rich('Also sent, as in the earlier request: {names}.', {
            names: <code className="text-xs">{clip(others.join(', '))}</code>,
          })}{' '}
          <button type="button" className="link" onClick={() => onChange(undefined)}>
            {t('Leave out')}
          </button>
        </Notice>
      )}
    </>
  );
}
