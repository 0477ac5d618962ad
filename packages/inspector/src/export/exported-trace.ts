import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EventOf, TraceEvent, TraceHeader, TraceView } from '@mcp-inspect/trace';
import { dropCodesOfMasked } from '@mcp-inspect/trace';
import { PrintedKeys } from './printed-keys.ts';
import { SecretMasker } from './secret-masker.ts';

const SLICE_MS = 20;

/** A snapshot of a trace for export, optionally with secrets masked. */
export class ExportedTrace {
  private readonly lastSeq: number;
  private masker?: SecretMasker;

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
    this.masker = masker;
    const readAll = async () => {
      masker.takeReport();
      this.header = this.maskValue(header);
      const keys = new PrintedKeys();
      for await (const { type, seq } of this.events()) {
        if (type !== 'stdout' && type !== 'stderr') continue;
        const unmasked = this.view.store.get(seq) as EventOf<typeof type>;
        for (const line of keys.linesIn(unmasked)) masker.remember('private key', line);
      }
    };
    await readAll();
    // A secret may have been printed before the frame that names it.
    if (masker.maskKnownValues()) await readAll();
    this.header.masked = [...earlier, ...masker.takeReport()];
  }

  /** Only for values that mcp-inspect made: JSON.parse could round the numbers in any other. */
  maskValue<Value>(value: Value, seq = 0): Value {
    if (!this.masker) return value;
    this.masker.seq = seq;
    const text = JSON.stringify(value);
    const masked = this.masker.mask(text);
    return masked === text ? value : dropCodesOfMasked(value, JSON.parse(masked));
  }

  get(seq: number): TraceEvent | undefined {
    const event = this.view.store.get(seq);
    if (!event || !('base64' in event)) return this.maskValue(event ?? null, seq) ?? undefined;
    const { base64, ...textOnly } = event;
    const masked = this.maskValue(textOnly, seq);
    // If the text was masked, drop the raw bytes too: they contain the same secret.
    return masked === textOnly ? event : masked;
  }

  /** Pauses now and then, so that sessions and pages are served meanwhile. */
  async *events(): AsyncGenerator<TraceEvent> {
    let deadline = performance.now() + SLICE_MS;
    for (let seq = 1; seq <= this.lastSeq; seq++) {
      const event = this.get(seq);
      if (event) yield event;
      if (performance.now() > deadline) deadline = await nextTurn().then(() => performance.now() + SLICE_MS);
    }
  }

  async *lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(this.header)}\n`;
    for await (const event of this.events()) yield `${JSON.stringify(event)}\n`;
  }
}
