import { APP_LIMITS, isEvalProbe } from '@mcp-inspect/apps';
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { abridge, asNumber, asString, clip, type PlainObject, parsePlain, startOf } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { type AppReportFields, type AppReportKind, type Recorder, textFields } from '@mcp-inspect/trace';
import { Allowance } from './allowance.ts';
import type { BridgeMessage } from './app-contract.ts';

type Details = Omit<AppReportFields, 'type' | 'view' | 'kind' | 'text'>;

const LEVELS = ['log', 'info', 'warn', 'error', 'debug'];
const SANDBOXED = new Map<string, Translatable>([
  ['dialog', msg('app.no-dialog', 'The view called alert, confirm or prompt. Its sandbox shows no such dialog.')],
  ['window', msg('app.no-window', 'The view tried to open a tab or a window. Its sandbox does not allow that.')],
  ['download', msg('app.no-download', 'The view tried to download a file by a link. Its sandbox does not allow that.')],
]);
const MAX_URL = 2000;
const FIRST_NOTICE_MS = 500;
/** The steps depend on these, so a flood of other messages must not push them out. */
const STEP_METHODS = /^ui\/(initialize|notifications\/(initialized|size-changed|tool-result|tool-cancelled))$/;

function shorten(text: string): string {
  const { messageLength } = APP_LIMITS;
  return startOf(parsePlain(text) === undefined ? text : abridge(text, messageLength / 2).text, messageLength);
}

/** Writes one view's events, within the limits on floods. */
export class ViewRecorder {
  /** Where the view was last served. */
  served?: { origin: string; address: string; isOpaque: boolean };
  private readonly allowances = new Map<string, Allowance>();
  /** Recorded requests that have no reply yet, by sender and id. */
  private readonly unanswered = new Set<string>();
  private dropped = 0;
  private noticeMs = FIRST_NOTICE_MS;
  private noticeTimer?: NodeJS.Timeout;

  constructor(
    private readonly recorder: Recorder,
    readonly view: number,
    private readonly uri: string,
  ) {}

  message({ from, text }: BridgeMessage, { kind, id, method = '' }: Message): void {
    const kept = text.length > APP_LIMITS.messageLength ? { text: shorten(text), length: text.length } : { text };
    const isAwaited = kind === 'response' && this.unanswered.delete(`${from === 'host' ? 'view' : 'host'} ${id}`);
    // The host's reply to a request that was left out would be a row that answers nothing.
    if (!isAwaited && kind === 'response' && from === 'host' && id !== 'null') {
      this.drop(1);
      return;
    }
    const group = isAwaited ? 'reply' : STEP_METHODS.test(method) ? method : 'other';
    if (!this.allows(`${from} ${group}`, kept.text.length)) return;
    if (kind === 'request') this.unanswered.add(`${from} ${id}`);
    this.recorder.record({ type: 'app-message', view: this.view, from, ...kept });
  }

  /** A report of the injected script. The view may have forged it. */
  scriptReport({ kind, level, text, url, tag, count, method, feature }: PlainObject): void {
    const sandboxed = SANDBOXED.get(asString(feature) ?? '');
    const address = this.relative(asString(url) ?? '');
    if (kind === 'console')
      this.report(kind, this.output(text), { level: LEVELS.find((each) => each === level) ?? 'log' });
    else if (kind === 'error')
      this.report(kind, this.output(text), { method: clip(asString(method) ?? '') || undefined });
    else if (kind === 'sandboxed' && sandboxed) this.report(kind, sandboxed, { feature: asString(feature) });
    else if (kind === 'load-error')
      this.report(kind, msg('app.load-error', '{url} did not load.', { url: address }), {
        url: address,
        directive: tag === 'script' ? 'script-src' : undefined,
      });
    else if (kind === 'navigated')
      this.report(kind, msg('app.navigated', 'The view tried to leave its page for {url}.', { url: address }), {
        url: address,
      });
    else if (kind === 'dropped') this.drop(Math.min(Math.max(1, Math.trunc(asNumber(count) ?? 1)), 1e9));
    else if (kind === 'loaded' && this.served?.isOpaque)
      this.report(kind, msg('app.loaded-opaque', 'The view loaded on an opaque origin.'), { opaque: true });
    else if (kind === 'loaded') this.report(kind, msg('app.loaded', 'The view loaded on an origin of its own.'));
  }

  /** The member `csp-report` of what a browser sends to `report-uri`. */
  violation(report: PlainObject): void {
    const directive = clip(asString(report['effective-directive']) ?? asString(report['violated-directive']) ?? '');
    const url = this.relative(asString(report['blocked-uri']) ?? '');
    const sample = clip(asString(report['script-sample']) ?? '') || undefined;
    if (url === 'eval' && isEvalProbe(sample ?? '')) {
      const text = msg('app.eval-probe', 'A library tested whether eval is allowed. That is normal.');
      this.report('violation', text, { directive, url, sample, probe: true });
    } else
      this.report('violation', msg('app.violation', '{directive} blocked {url}', { directive, url }), {
        directive,
        url,
        sample,
      });
  }

  report(kind: AppReportKind, text: Translatable, details?: Details): void {
    if (kind === 'dropped' || this.allows(kind, text.english.length))
      this.recorder.record({ type: 'app-report', view: this.view, kind, ...details, ...textFields(text) });
  }

  /** Counts what is left out. The notices grow rarer, so that they are no flood themselves. */
  drop(count: number): void {
    this.dropped += count;
    this.noticeTimer ??= setTimeout(() => this.flush(), this.noticeMs).unref();
  }

  flush(): void {
    clearTimeout(this.noticeTimer);
    this.noticeTimer = undefined;
    if (this.dropped === 0) return;
    const count = this.dropped;
    this.dropped = 0;
    this.noticeMs *= 2;
    this.report(
      'dropped',
      msg(
        'app.dropped',
        'The view sent too much, so {count, plural, one {# message or line was} other {# messages or lines were}} not recorded.',
        { count },
      ),
    );
  }

  private allows(group: string, length: number): boolean {
    const allowance = this.allowances.get(group) ?? new Allowance();
    this.allowances.set(group, allowance);
    const isAllowed = allowance.take(length);
    if (!isAllowed) this.drop(1);
    return isAllowed;
  }

  /** A stack names the view by its passing address, which would mean nothing to its author. */
  private output(given: unknown): Translatable {
    const kept = clip(asString(given) ?? '', APP_LIMITS.reportLength);
    return verbatim(this.served ? kept.split(this.served.address).join(this.uri) : kept);
  }

  private relative(url: string): string {
    const prefix = `${this.served?.origin}/`;
    return startOf(url.startsWith(prefix) ? url.slice(prefix.length - 1).replace(/^\/view\//, '/') : url, MAX_URL);
  }
}
