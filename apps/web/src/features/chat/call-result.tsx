import { formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { CallView } from '@mcp-inspect/inspector/contract';
import { asObject, parsePlain, sliceAt } from '@mcp-inspect/json';
import { viewUriOf } from '@mcp-inspect/protocol';
import { useState } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Notice } from '../../ui/notice.tsx';
import { Outcome } from '../result/outcome.tsx';
import { Pending } from '../result/pending.tsx';
import { useExchange } from '../result/use-exchange.ts';
import { Disclosure } from './disclosure.tsx';

export const CARD_SECTION = 'border-t px-2.5';

/** The tool's view, if it has one. It starts while the model writes the arguments, as in a host. */
export function CallApp({ call, tool, stateKey }: { call: CallView; tool: string; stateKey: string }) {
  const { AppView } = useSlots();
  const version = useSessionValue(({ overview }) => overview.catalogVersion);
  const definition = useQuery('definition', { kind: 'tools', id: tool, occurrence: 0 }, version).data;
  const hasEnded = call.state === 'done' || call.state === 'unfinished';
  const [hadEnded] = useState(hasEnded);
  const meta = asObject(parsePlain(sliceAt(definition ?? undefined, ['_meta']) ?? '{}'));
  if (viewUriOf({ _meta: meta }) === undefined || (hadEnded && !call.sent)) return null;
  return (
    <Disclosure label={t('View')} isOpenByDefault className={CARD_SECTION}>
      <AppView
        tool={tool}
        row={call.sent?.row}
        partialInput={call.arguments}
        cancelled={hasEnded && !call.sent ? t('The call was not run.') : undefined}
        stateKey={stateKey}
      />
    </Disclosure>
  );
}

export function CallResult({ row }: { row: number }) {
  const { FindingNotes } = useSlots();
  const { data: exchange, error } = useExchange(row);
  const { durationMs, status } = exchange?.row ?? {};
  return (
    <Disclosure
      label={t('Result')}
      isOpenByDefault
      aside={durationMs !== undefined && formatDuration(durationMs)}
      className={CARD_SECTION}
    >
      {error && <Notice tone="bad" title={error} />}
      <FindingNotes row={row} />
      {exchange && (status === 'pending' ? <Pending exchange={exchange} /> : <Outcome exchange={exchange} />)}
    </Disclosure>
  );
}
