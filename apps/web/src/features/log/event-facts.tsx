import { t } from '@mcp-inspect/i18n/translate';
import type { HeaderList } from '@mcp-inspect/protocol';
import type { TraceEvent } from '@mcp-inspect/trace';

export function Pairs({ pairs }: { pairs: HeaderList }) {
  return (
    <dl className="wire grid grid-cols-[fit-content(45%)_1fr] gap-x-3">
      {pairs.map(([name, value], index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: headers may repeat
        <div key={index} className="contents">
          <dt className="text-json-key">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

const nonEmptyPairs = (...pairs: [label: string, value: string | undefined][]): HeaderList =>
  pairs.flatMap(([label, value]): HeaderList => (value ? [[label, String(value)]] : []));

function factsOf(event: TraceEvent): HeaderList {
  switch (event.type) {
    case 'http-request':
      return event.text ? [...event.headers, [t('(body)'), event.text]] : event.headers;
    case 'model-request':
      return [[event.unsent ? t('(not sent)') : 'POST', event.url], ...event.headers];
    case 'model-response':
    case 'http-response':
      return event.headers;
    case 'http-body':
      return nonEmptyPairs([t('SSE event'), event.sseEvent], [t('SSE id'), event.sseId]);
    case 'frame':
      return nonEmptyPairs([t('SSE id'), event.sseId]);
    case 'auth':
      return nonEmptyPairs(
        [t('advice'), event.advice],
        [t('address'), event.url],
        ['scope', event.token?.scope],
        [t('expires'), event.token?.expiresAt],
      );
    case 'http-error':
      return event.code ? [[t('error code'), event.code]] : [];
    case 'process-start':
      return [
        ['argv', JSON.stringify([event.command, ...event.args])],
        [t('working folder'), String(event.cwd)],
        ...Object.entries(event.env).map(([name, value]): [string, string] => [`$${name}`, String(value)]),
      ];
    case 'app-open':
      return nonEmptyPairs(['_meta.ui', event.ui], [t('policy'), event.policy?.replaceAll('; ', ';\n')]);
    case 'app-message':
      return nonEmptyPairs(
        [t('sent by'), event.from],
        [t('characters before it was shortened'), event.length?.toString()],
      );
    case 'app-report':
      return nonEmptyPairs([t('code'), event.sample]);
    case 'webhook':
      return [[event.method, event.url], ...event.headers, [t('(answered with)'), String(event.status)]];
    case 'subscription-start':
      return nonEmptyPairs(['arguments', event.arguments], [t('callback'), event.url]);
    case 'hold':
      return [[t('breakpoint'), event.filter || t('every frame')]];
    case 'close':
    case 'abandon':
      return event.failure?.stderr?.length ? [[t('last stderr'), event.failure.stderr.join('\n')]] : [];
    default:
      return [];
  }
}

function describeLineEnding(event: TraceEvent): string | undefined {
  if (event.type === 'stdout' && event.glued) {
    return t(
      'This text has no newline at its end, so it is on the same line as the next frame. Hosts cannot read that frame, and keep waiting for it.',
    );
  }
  if (!('eol' in event)) return undefined;
  return event.eol === ''
    ? t('This line has no newline at its end.')
    : t('This line ended with {ending}.', { ending: '\\r\\n' });
}

/** An event's details other than its text, such as headers, the environment and the line ending. */
export function EventFacts({ event }: { event: TraceEvent }) {
  const pairs = factsOf(event);
  const ending = describeLineEnding(event);
  return (
    <>
      {pairs.length > 0 && <Pairs pairs={pairs} />}
      {ending && <p className="text-xs text-muted">{ending}</p>}
    </>
  );
}
