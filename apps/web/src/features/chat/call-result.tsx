import { t } from '@mcp-inspect/i18n/translate';
import type { CallView } from '@mcp-inspect/inspector/contract';
import { asObject, clip, parsePlain, sliceAt } from '@mcp-inspect/json';
import { viewUriOf } from '@mcp-inspect/protocol';
import { useState } from 'react';
import { useCatalogVersion } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Notice } from '../../ui/notice.tsx';
import { Outcome } from '../result/outcome.tsx';
import { Pending } from '../result/pending.tsx';
import { useExchange } from '../result/use-exchange.ts';
import { Disclosure } from './disclosure.tsx';
import { useNoteTaker } from './view-notes.ts';

export const CARD_SECTION = 'border-t px-2.5';

/** The tool's view, if it has one. It starts while the model writes the arguments, as in a host. */
export function CallApp({ call, tool, stateKey }: { call: CallView; tool: string; stateKey: string }) {
  const { AppView } = useSlots();
  const version = useCatalogVersion();
  const definition = useQuery('definition', { kind: 'tools', id: tool, occurrence: 0 }, version).data;
  const hasEnded = call.state === 'done' || call.state === 'unfinished';
  const [hadEnded] = useState(hasEnded);
  const onTell = useNoteTaker(stateKey, tool);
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
        onTell={onTell}
      />
    </Disclosure>
  );
}

function FullResult({ row }: { row: number }) {
  const { CallOutput } = useSlots();
  const { data: exchange, error } = useExchange(row);
  if (!exchange) return error && <Notice tone="bad" title={error} />;
  return (
    <>
      {exchange.row.status === 'pending' ? <Pending exchange={exchange} /> : <Outcome exchange={exchange} />}
      <CallOutput row={exchange.row.id} />
    </>
  );
}

/** A plain success is folded to one line, so that the question, the calls and the answer fit on the screen. */
export function CallResult({ row, result }: { row: number; result: CallView['result'] }) {
  const { FindingNotes } = useSlots();
  const isPlain = result?.status === 'ok' && result.given.length > 0 && result.given.images === 0;
  return (
    <div className={CARD_SECTION}>
      <Disclosure label={t('Result')} isOpenByDefault={!isPlain} preview={clip(result?.given.preview ?? '', 300)}>
        <FullResult row={row} />
      </Disclosure>
      <div className="space-y-1 pb-2 empty:hidden">
        <FindingNotes row={row} />
      </div>
    </div>
  );
}
