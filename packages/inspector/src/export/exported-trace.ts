import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PlainObject } from '@mcp-inspect/json';
import type { TraceEvent, TraceHeader, TraceView } from '@mcp-inspect/trace';
import { dropCodesOfMasked, KEYWORD_FIELDS, markedSecrets } from '@mcp-inspect/trace';
import { SecretMasker, WrappedSecrets } from '@mcp-inspect/trace/secrets';
import { MaskedStreams } from './masked-streams.ts';
import { PrintedKeys } from './printed-keys.ts';

const SLICE_MS = 20;
const UNMASKED_FIELDS = new Set(['seq', 't', ...KEYWORD_FIELDS]);

/** A snapshot of a trace for export, optionally with secrets masked. */
export class ExportedTrace {
  private readonly lastSeq: number;
  private masker?: SecretMasker;
  private streams?: MaskedStreams;

  constructor(
    public header: TraceHeader,
    private readonly view: TraceView,
  ) {
    this.lastSeq = view.conversation.lastSeq;
  }

  /** Finds the secrets and lists them in the header. All that is read afterwards is masked. */
  async mask(): Promise<void> {
    const masker = new SecretMasker();
    const { masked: earlier = [], ...header } = this.header;
    const wasMasked = this.header.masked !== undefined;
    this.masker = masker;
    const readAll = async () => {
      masker.takeReport();
      this.header = this.maskValue(header);
      const keys = new PrintedKeys();
      const wrapped = new WrappedSecrets();
      const streams = new MaskedStreams(masker);
      this.streams = streams;
      for await (const event of this.recorded()) {
        // `event.secrets` gives the positions of secrets. Ignore them if the file was masked before: an older version
        // changed the text without updating them.
        if (event.secrets && !wasMasked) for (const secret of markedSecrets(event)) masker.remember(...secret);
        this.maskEvent(event);
        streams.add(event);
        if (event.type === 'stdout' || event.type === 'stderr')
          for (const line of keys.linesIn(event)) masker.remember('private key', line);
        const piece = event.type === 'stderr' && wrapped.pieceIn(event.text);
        if (piece) masker.remember('secret on a wrapped line', piece);
      }
      streams.finish();
    };
    await readAll();
    // Make a second pass: a secret may have been printed before the frame that identifies it as a secret.
    if (masker.maskKnownValues()) await readAll();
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
    return event && this.maskEvent(event);
  }

  events(): AsyncGenerator<TraceEvent> {
    return this.read((seq) => this.get(seq));
  }

  private recorded(): AsyncGenerator<TraceEvent> {
    return this.read((seq) => this.view.store.get(seq));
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
  private async *read(get: (seq: number) => TraceEvent | undefined): AsyncGenerator<TraceEvent> {
    let deadline = performance.now() + SLICE_MS;
    for (let seq = 1; seq <= this.lastSeq; seq++) {
      const event = get(seq);
      if (event) yield event;
      if (performance.now() > deadline) deadline = await nextTurn().then(() => performance.now() + SLICE_MS);
    }
  }

  async *lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(this.header)}\n`;
    for await (const event of this.events()) yield `${JSON.stringify(event)}\n`;
  }
}
