import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip, sliceAt, stringAt } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { errorMeaning } from '@mcp-inspect/protocol';
import type { Exchange } from '@mcp-inspect/trace';
import { memo } from 'react';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ServerOutput } from '../../ui/server-output.tsx';
import { Card } from './card.tsx';
import { type BlockProps, JsonCard } from './content-block.tsx';
import { RawReply } from './raw-reply.tsx';
import { RenderedResult } from './rendered-result.tsx';
import { UnlessFindingShown } from './shown-findings.tsx';
import { TextCard } from './text-card.tsx';
import { RequiredUrlElicitations } from './url-card.tsx';
import { sourceAt } from './value-source.ts';

const FAILURE_ADVICE: Partial<Record<Failure['kind'], string>> = {
  exited: t('Your arguments and the log are kept. Try again once the server is running.'),
  timeout: t(
    'If the reply still arrives, it is shown here as late. To wait longer, change the timeout in Client settings.',
  ),
};

function FailureNotice({ failure, row }: { failure: Failure; row: number }) {
  // Output that came during the call is shown below, with its stack trace.
  const printedNothing = useQuery('callOutputVersion', { row }).data === 0;
  return (
    <>
      <Notice tone={failure.kind === 'cancelled' ? 'neutral' : 'bad'} title={failure.message}>
        {FAILURE_ADVICE[failure.kind]}
      </Notice>
      {printedNothing && failure.stderr?.length ? (
        <Card label={t('last stderr')} actions={<CopyButton text={failure.stderr.join('\n')} />}>
          <ServerOutput
            label={t('Last stderr')}
            lines={failure.stderr.map((text, seq) => ({ seq, text }))}
            className="-m-2.5 max-h-28 border-0"
          />
        </Card>
      ) : null}
    </>
  );
}

function RpcError({ text, source }: BlockProps) {
  const code = sliceAt(text, ['code']) ?? '';
  const data = sliceAt(text, ['data']);
  const meaning = errorMeaning(Number(code), stringAt(text, ['message']));
  return (
    <>
      <Notice tone="bad" title={t('Error {code}', { code: clip(code) })}>
        <p className="text-muted">{meaning ? translate(meaning) : t('This error code is defined by the server')}</p>
      </Notice>
      <TextCard
        label="message"
        text={stringAt(text, ['message']) ?? ''}
        source={sourceAt(source, 'message')}
        format="source"
      />
      {code === '-32042' && data !== undefined && <RequiredUrlElicitations data={data} />}
      {data !== undefined && <JsonCard label="data" text={data} source={sourceAt(source, 'data')} />}
    </>
  );
}

/** The Rendered view of a finished call: its result, error or failure. */
export const Outcome = memo(function Outcome({
  exchange,
  outputSchema,
}: {
  exchange: Exchange;
  outputSchema?: string;
}) {
  const { row, reply, failure, afterCancel } = exchange;
  if (afterCancel) {
    return (
      <>
        {afterCancel.isRefusal ? (
          <Notice tone="warn" title={t('The server refused to cancel the task')}>
            {t('The task may still be running. This is the reason that the server gave.')}
          </Notice>
        ) : (
          <Notice tone="warn" title={t('This reply came after the call was cancelled')}>
            {afterCancel.reply.verdict.status === 'ok' && t('Cancelling did not stop the server from finishing it.')}
          </Notice>
        )}
        <Outcome
          exchange={{ ...exchange, reply: afterCancel.reply, failure: undefined, afterCancel: undefined }}
          outputSchema={outputSchema}
        />
      </>
    );
  }
  if (failure) return <FailureNotice row={row.id} failure={failure} />;
  if (!reply) return <Notice title={t('The call was cancelled before a reply came')} />;
  const { seq, member, verdict, value } = reply;
  const source = { ref: { seq, member, path: verdict.path }, cuts: value.cuts };
  if (verdict.fault) {
    const { path, message } = verdict.fault;
    return (
      <>
        <UnlessFindingShown rules={['invalid-frame', 'invalid-result', 'unknown-id']}>
          <Notice tone="warn" title={translate(message)}>
            {t('A host may reject this reply, or keep waiting for a valid one.')}
          </Notice>
        </UnlessFindingShown>
        {path.length === 0 ? (
          <RawReply seq={seq} member={member} />
        ) : (
          <TextCard
            label="result"
            text={value.text}
            source={source}
            format="json"
            mark={path.slice(verdict.path.length)}
          />
        )}
      </>
    );
  }
  if (verdict.status === 'cancelled') return <JsonCard label={t('cancelled task')} text={value.text} source={source} />;
  return (
    <>
      {row.status === 'late' && (
        <UnlessFindingShown rules={['slow-call']}>
          <Notice tone="warn" title={t('This reply came after the timeout')} />
        </UnlessFindingShown>
      )}
      {verdict.status === 'tool error' && <Notice tone="bad" title={t('The tool reported a failure (isError)')} />}
      {verdict.status === 'error' ? (
        <RpcError text={value.text} source={source} />
      ) : (
        <RenderedResult method={row.method ?? ''} text={value.text} source={source} outputSchema={outputSchema} />
      )}
    </>
  );
});
