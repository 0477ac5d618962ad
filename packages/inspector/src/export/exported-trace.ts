import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PlainObject } from '@mcp-inspect/json';
import type { EventOf, TraceEvent, TraceHeader, TraceView } from '@mcp-inspect/trace';
import { dropCodesOfMasked, KEYWORD_FIELDS, markedSecrets } from '@mcp-inspect/trace';
import { mayShowSecret, SecretMasker, WrappedSecrets } from '@mcp-inspect/trace/secrets';
import { isCompactLine, textInCompactLine } from './compact-line.ts';
import { MaskedStreams } from './masked-streams.ts';
import { PrintedKeys } from './printed-keys.ts';

const SLICE_MS = 20;
const UNMASKED_FIELDS = new Set(['seq', 't', ...KEYWORD_FIELDS]);

/** These types of event are searched together with their neighbours, since a secret may lie across several. */
const IS_PART_OF_STREAM = /"(?:stdout"|stderr"|model-)/;

/** Judges an event by its line in the file. With no `\u` and no `\/`, that spells every string as the masker sees it. */
const looksHarmless = (line: string) => !mayShowSecret(line) && !line.includes('\\/');

/** What an export needs of a `TraceView`. */
export interface RecordedEvents {
  store: TraceView['store'];
  conversation: { lastSeq: number };
}

/** A snapshot of a trace for export, optionally with secrets masked. */
export class ExportedTrace {
  private readonly lastSeq: number;
  /** By `seq`: 1 for an event that masking would not change. Most are, so they are searched only once. */
  private readonly harmless: Uint8Array;
  private masker?: SecretMasker;
  private streams?: MaskedStreams;

  constructor(
    public header: TraceHeader,
    private readonly view: RecordedEvents,
  ) {
    this.lastSeq = view.conversation.lastSeq;
    this.harmless = new Uint8Array(this.lastSeq + 1);
  }

  /** Finds the secrets and lists them in the header. All that is read afterwards is masked. */
  async mask(): Promise<void> {
    const masker = new SecretMasker();
    const { masked: earlier = [], ...header } = this.header;
    const wasMasked = this.header.masked !== undefined;
    this.masker = masker;
    const pass = async (visit: (seq: number, streams: MaskedStreams) => void) => {
      masker.takeReport();
      this.header = this.maskValue(header);
      const streams = new MaskedStreams(masker);
      this.streams = streams;
      await this.forEachSeq((seq) => visit(seq, streams));
      streams.finish();
    };

    const { store } = this.view;
    const [keys, wrapped] = [new PrintedKeys(), new WrappedSecrets()];
    await pass((seq, streams) => {
      const line = store.line?.(seq);
      if (line !== undefined && looksHarmless(line)) this.harmless[seq] = 1;
      if (this.harmless[seq] && !IS_PART_OF_STREAM.test(line ?? '')) return;
      const event = store.get(seq);
      if (!event) return;
      // `event.secrets` gives the positions of secrets. Ignore them if the file was masked before: an older version
      // changed the text without updating them.
      if (event.secrets && !wasMasked) for (const secret of markedSecrets(event)) masker.remember(...secret);
      if (event.type.startsWith('model-')) this.harmless[seq] = 0;
      if (!this.harmless[seq]) this.maskEvent(event);
      streams.add(event);
      if (event.type === 'stdout' || event.type === 'stderr')
        for (const key of keys.linesIn(event)) masker.remember('private key', key);
      const piece = event.type === 'stderr' && wrapped.pieceIn(event.text);
      if (piece) masker.remember('secret on a wrapped line', piece);
    });

    // Make a second pass: a secret may have been printed before the frame that identifies it as a secret.
    if (masker.maskKnownValues()) {
      const { knownCount } = masker;
      await pass((seq, streams) => {
        if (this.harmless[seq] && !masker.mayRepeatKnown(store.line?.(seq) ?? '')) return;
        this.harmless[seq] = 0;
        const event = store.get(seq);
        if (!event) return;
        this.maskEvent(event);
        streams.add(event);
      });
      // The events before a newly found secret were not searched for it.
      if (masker.knownCount > knownCount) this.harmless.fill(0);
    }
    this.header.masked = [...earlier, ...masker.takeReport()];
  }

  /** Use only for values that mcp-inspect created. In other values, JSON.parse could round the numbers. */
  maskValue<Value>(value: Value, seq = 0): Value {
    if (!this.masker) return value;
    this.masker.seq = seq;
    const text = JSON.stringify(value);
    const masked = this.masker.mask(text);
    return masked === text ? value : dropCodesOfMasked(value, JSON.parse(masked));
  }

  get(seq: number): TraceEvent | undefined {
    const event = this.view.store.get(seq);
    return event && !this.harmless[seq] ? this.maskEvent(event) : event;
  }

  forEach(visit: (event: TraceEvent) => void): Promise<void> {
    return this.forEachSeq((seq) => {
      const event = this.get(seq);
      if (event) visit(event);
    });
  }

  private maskEvent(event: TraceEvent): TraceEvent {
    if (event.type !== 'model-body' || !this.streams) return this.maskFields(event);
    return { ...this.maskFields({ ...event, text: '' }), text: this.streams.textOf(event) } as TraceEvent;
  }

  private maskFields(event: TraceEvent): TraceEvent {
    if (!this.masker) return event;
    const [unmasked, content]: [PlainObject, PlainObject] = [{}, {}];
    for (const name in event) {
      if (name !== 'secrets' && name !== 'base64')
        (UNMASKED_FIELDS.has(name) ? unmasked : content)[name] = event[name as keyof TraceEvent];
    }
    const masked = this.maskValue(content, event.seq);
    // If the text was masked, the raw bytes are dropped too: they contain the same secret.
    if (masked !== content) return { ...unmasked, ...masked } as TraceEvent;
    return event.secrets ? { ...event, secrets: undefined } : event;
  }

  /** Yields to the event loop regularly, so that a long export does not block sessions and pages. */
  private async forEachSeq(visit: (seq: number) => void): Promise<void> {
    for (let seq = 1; seq <= this.lastSeq; await nextTurn()) {
      const deadline = performance.now() + SLICE_MS;
      while (seq <= this.lastSeq && performance.now() < deadline) visit(seq++);
    }
  }

  *lines(): Generator<string> {
    yield `${JSON.stringify(this.header)}\n`;
    for (let seq = 1; seq <= this.lastSeq; seq++) {
      const line = this.line(seq);
      if (line) yield `${line}\n`;
    }
  }

  /** Most lines are copied from the file, unparsed. */
  private line(seq: number): string | undefined {
    const stored = this.unchangedLine(seq);
    if (isCompactLine(stored)) return stored;
    const event = this.get(seq);
    return event && JSON.stringify(event);
  }

  /** A frame's `text` as JSON. It too is copied where it can be. */
  textAsJson(seq: number): string {
    return textInCompactLine(this.unchangedLine(seq)) ?? JSON.stringify((this.get(seq) as EventOf<'frame'>).text);
  }

  /** The event's line in the file, or nothing if masking may change it. */
  private unchangedLine(seq: number): string {
    return ((this.harmless[seq] || !this.masker) && this.view.store.line?.(seq)) || '';
  }
}
