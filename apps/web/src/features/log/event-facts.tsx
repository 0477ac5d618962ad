import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { TraceEvent } from '@mcp-inspect/trace/events';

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

const given = (facts: Record<string, string | undefined>): HeaderList =>
  Object.entries(facts).flatMap(([name, fact]): HeaderList => (fact ? [[name, String(fact)]] : []));

function factsOf(event: TraceEvent): HeaderList {
  switch (event.type) {
    case 'http-request':
      return event.text ? [...event.headers, ['(body)', event.text]] : event.headers;
    case 'http-response':
      return event.headers;
    case 'http-body':
      return given({ 'SSE event': event.sseEvent, 'SSE id': event.sseId });
    case 'frame':
      return given({ 'SSE id': event.sseId });
    case 'auth':
      return given({
        advice: event.advice,
        address: event.url,
        scope: event.token?.scope,
        expires: event.token?.expiresAt,
      });
    case 'http-error':
      return event.code ? [['code', event.code]] : [];
    case 'process-start':
      return [
        ['argv', JSON.stringify([event.command, ...event.args])],
        ['working folder', String(event.cwd)],
        ...Object.entries(event.env).map(([name, value]): [string, string] => [`$${name}`, String(value)]),
      ];
    case 'hold':
      return [['breakpoint', event.filter || 'every frame']];
    case 'close':
    case 'abandon':
      return event.failure?.stderr?.length ? [['last stderr', event.failure.stderr.join('\n')]] : [];
    default:
      return [];
  }
}

function endingOf(event: TraceEvent): string | undefined {
  if (event.type === 'stdout' && event.glued) {
    return 'No newline followed, so this was glued to the next frame. Hosts cannot read that frame, and hang.';
  }
  if (!('eol' in event)) return undefined;
  return event.eol === '' ? 'No newline ended this line.' : 'This line ended with \\r\\n.';
}

/** What an event holds beside its text: headers, a command's setting, how a line ended. */
export function EventFacts({ event }: { event: TraceEvent }) {
  const pairs = factsOf(event);
  const ending = endingOf(event);
  return (
    <>
      {pairs.length > 0 && <Pairs pairs={pairs} />}
      {ending && <p className="text-xs text-muted">{ending}</p>}
    </>
  );
}
