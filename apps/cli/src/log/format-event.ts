import { formatTime } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { LogEvent } from '@mcp-inspect/inspector';
import { describeEvent, describeRowNote, type TraceEvent } from '@mcp-inspect/trace';
import { boundedText, describeCut } from '../output/bounds.ts';
import { printable, styled } from '../output/terminal.ts';
import { arrowOf, brief, formatRow } from './format-rows.ts';

const MAX_LISTED = 10;
/** The heading and the text say these, or they only serve other readers of the trace. */
const SAID_ELSEWHERE = /^(seq|t|type|from|text|secrets|headers|base64|probe|http)$|Coded$/;

function headingOf(event: TraceEvent): string {
  const [seq, time] = [event.seq, formatTime(event.t)];
  if (event.type !== 'frame') return t('Event {seq} at {time} s: {type}', { seq, time, type: event.type });
  return event.from === 'client'
    ? t('Event {seq} at {time} s: from the client', { seq, time })
    : t('Event {seq} at {time} s: from the server', { seq, time });
}

/** The exact text, then any headers and other fields. */
function bodyOf(event: TraceEvent): string {
  const headers = 'headers' in event && Array.isArray(event.headers) ? event.headers : [];
  const isHead = event.type === 'http-request' || event.type === 'http-response';
  const fields = Object.entries(isHead ? {} : event).filter(([key]) => !SAID_ELSEWHERE.test(key));
  return [
    translate(describeEvent(event)),
    ...headers.map(([name, value]) => `${name}: ${value}`),
    ...(event.type === 'http-request' && event.text ? ['', event.text] : []),
    ...fields.map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
    ...('base64' in event && event.base64 ? [`  ${t('The bytes are not UTF-8. --json gives them as base64.')}`] : []),
  ].join('\n');
}

function formatPart(heading: string, body: string, full: boolean): string {
  const whole = printable(body);
  const shown = full ? whole : boundedText(whole);
  const cut = shown === whole ? [] : [styled(describeCut(shown, whole), 'yellow')];
  return [styled(heading, 'bold'), shown, ...cut].join('\n');
}

function listed(lines: string[], full: boolean): string[] {
  const count = full ? 0 : lines.length - MAX_LISTED;
  return count > 0 ? [...lines.slice(0, MAX_LISTED), t('{count, number} more. --full lists them.', { count })] : lines;
}

function formatStack(events: TraceEvent[], full: boolean): string {
  const [first = 0, last = 0] = [events[0]?.seq, events.at(-1)?.seq];
  const lines = events.map((event) => describeEvent(event).english);
  return formatPart(t('Events {first} to {last}: a stack trace', { first, last }), lines.join('\n'), full);
}

/** The event's row, the event and its counterpart in the order of the wire, and then the rest of the row in brief. */
export function formatEvent({ event, rows, counterparts, others }: LogEvent, full = false): string {
  const events = [event, ...counterparts].sort((a, b) => a.seq - b.seq);
  const parts =
    rows[0]?.isStack && counterparts.length > 0
      ? [formatStack(events, full)]
      : listed(
          events.map((each) => formatPart(headingOf(each), bodyOf(each), full)),
          full,
        );
  const note = rows[0] && describeRowNote(rows[0])?.full;
  const top = [
    ...listed(
      rows.map((row) => formatRow(row)),
      full,
    ),
    ...(note ? [printable(translate(note))] : []),
  ];
  const rest = others.map(({ seq, from, method, kind, type, summary }) =>
    printable(`  ${seq}  ${arrowOf(from)} ${method?.replace(/\s/g, ' ') ?? kind ?? type}  ${brief(summary)}`),
  );
  const bottom = rest.length > 0 ? [styled(t('Other events of this row'), 'bold'), ...listed(rest, full)] : [];
  return [top.join('\n'), ...parts, bottom.join('\n')].filter(Boolean).join('\n\n');
}
