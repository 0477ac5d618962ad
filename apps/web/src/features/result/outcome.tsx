import { sliceAt, stringAt } from '@mcp-inspect/json/slices';
import { clip } from '@mcp-inspect/json/text';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { ERROR_MEANINGS } from '@mcp-inspect/protocol/spec';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { memo } from 'react';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ServerOutput } from '../../ui/server-output.tsx';
import { Card } from './card.tsx';
import { type BlockProps, JsonCard } from './content-block.tsx';
import { within } from './place.ts';
import { RawReply } from './raw-reply.tsx';
import { RenderedResult } from './rendered-result.tsx';
import { TextCard } from './text-card.tsx';
import { UnlessTold } from './told.tsx';
import { RequiredPages } from './url-card.tsx';

const FAILURE_ADVICE: Partial<Record<Failure['kind'], string>> = {
  exited: 'Your arguments and the log are kept. Try again once the server is running.',
  timeout: 'A reply that still comes is shown here, as late. --timeout allows more time.',
};

function FailureNotice({ failure }: { failure: Failure }) {
  return (
    <>
      <Notice tone={failure.kind === 'cancelled' ? 'neutral' : 'bad'} title={failure.message}>
        {FAILURE_ADVICE[failure.kind]}
      </Notice>
      {failure.stderr?.length ? (
        <Card label="last stderr" actions={<CopyButton text={failure.stderr.join('\n')} />}>
          <ServerOutput
            label="Last stderr"
            lines={failure.stderr.map((text, seq) => ({ seq, text }))}
            className="-m-2.5 max-h-28 border-0"
          />
        </Card>
      ) : null}
    </>
  );
}

function RpcError({ text, place }: BlockProps) {
  const code = sliceAt(text, ['code']) ?? '';
  const data = sliceAt(text, ['data']);
  return (
    <>
      <Notice tone="bad" title={`Error ${clip(code)}`}>
        <p className="text-muted">{ERROR_MEANINGS[Number(code)] ?? 'A code of the server’s own'}</p>
      </Notice>
      <TextCard
        label="message"
        text={stringAt(text, ['message']) ?? ''}
        place={within(place, 'message')}
        format="Source"
      />
      {code === '-32042' && data !== undefined && <RequiredPages data={data} />}
      {data !== undefined && <JsonCard label="data" text={data} place={within(place, 'data')} />}
    </>
  );
}

/** How a call ended, for people. */
export const Outcome = memo(function Outcome({
  exchange,
  outputSchema,
}: {
  exchange: Exchange;
  outputSchema?: string;
}) {
  const { row, reply, failure } = exchange;
  if (failure) return <FailureNotice failure={failure} />;
  if (!reply) return <Notice title="The call was cancelled before a reply came" />;
  const { seq, member, verdict, value } = reply;
  const place = { ref: { seq, member, path: verdict.path }, cuts: value.cuts };
  if (verdict.fault) {
    const { path, message } = verdict.fault;
    return (
      <>
        <UnlessTold rules={['invalid-frame', 'invalid-result', 'unknown-id']}>
          <Notice tone="warn" title={message}>
            A host may reject this reply, or wait for another.
          </Notice>
        </UnlessTold>
        {path.length === 0 ? (
          <RawReply seq={seq} member={member} />
        ) : (
          <TextCard
            label="result"
            text={value.text}
            place={place}
            format="JSON"
            mark={path.slice(verdict.path.length)}
          />
        )}
      </>
    );
  }
  if (verdict.status === 'cancelled') return <JsonCard label="cancelled task" text={value.text} place={place} />;
  return (
    <>
      {row.status === 'late' && (
        <UnlessTold rules={['slow-call']}>
          <Notice tone="warn" title="This reply came after the timeout" />
        </UnlessTold>
      )}
      {verdict.status === 'tool error' && <Notice tone="bad" title="The tool reported a failure (isError)" />}
      {verdict.status === 'error' ? (
        <RpcError text={value.text} place={place} />
      ) : (
        <RenderedResult method={row.method ?? ''} text={value.text} place={place} outputSchema={outputSchema} />
      )}
    </>
  );
});
