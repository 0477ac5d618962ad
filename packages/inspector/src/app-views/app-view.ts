import { randomBytes } from 'node:crypto';
import { APP_LIMITS, appQueries, REPORT_METHOD } from '@mcp-inspect/apps';
import { msg } from '@mcp-inspect/i18n';
import { idKey } from '@mcp-inspect/protocol';
import { readBridgeMessage } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import type { AppFrame, BridgeMessage } from './app-contract.ts';
import { injectScript } from './injected-script.ts';
import { ViewRecorder } from './view-recorder.ts';
import { ViewRequests } from './view-requests.ts';

const OPAQUE_SANDBOX = 'allow-scripts allow-forms';
const OWN_SANDBOX = `${OPAQUE_SANDBOX} allow-same-origin`;
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
/** After each of these, the view gets the whole wait for its next step. */
const PROGRESS = /^ui\/(initialize|notifications\/(size-changed|tool-result|tool-cancelled))$/;

export interface ViewSource {
  view: number;
  uri: string;
  html: string;
  policy: string;
  allow: string;
  page: URL;
}

/** A view that is being shown. */
export class AppView {
  /** Its host name and its path. Whoever knows it can read the HTML, so it cannot be guessed. */
  readonly key = randomBytes(16).toString('hex');
  readonly events: ViewRecorder;
  readonly requests: ViewRequests;
  private readonly wait: NodeJS.Timeout;
  private isVisible = true;

  constructor(
    private readonly session: LiveSession,
    private readonly source: ViewSource,
  ) {
    this.events = new ViewRecorder(session.client.recorder, source.view, source.uri);
    this.requests = new ViewRequests(session, this.events);
    this.wait = setTimeout(() => this.endWait(), APP_LIMITS.waitMs).unref();
  }

  frames(): AppFrame[] {
    const { page, allow } = this.source;
    const opaque = { src: this.address(true), sandbox: OPAQUE_SANDBOX, allow, origin: 'null' };
    // `KEY.localhost` reaches this process only if the page does so over loopback.
    if (page.protocol !== 'http:' || !LOOPBACK_NAMES.includes(page.hostname)) return [opaque];
    return [{ src: this.address(false), sandbox: OWN_SANDBOX, allow, origin: this.origin(false) }, opaque];
  }

  /** The header repeats the sandbox, so the view is confined wherever its address is opened. */
  serve(isOpaque: boolean): { html: string; policy: string } {
    const { html, policy, page } = this.source;
    this.events.served = { origin: this.origin(isOpaque), address: this.address(isOpaque), isOpaque };
    this.wait.refresh();
    // CSP has no way to write an IPv6 address. The key still keeps other pages from framing the view.
    const ancestors = page.hostname.startsWith('[') ? [] : [`frame-ancestors ${page.origin}`];
    const confinement = [
      `sandbox ${isOpaque ? OPAQUE_SANDBOX : OWN_SANDBOX}`,
      ...ancestors,
      `report-uri /view/${this.key}`,
    ];
    return { html: injectScript(html, page.origin), policy: [policy, ...confinement].join('; ') };
  }

  record(messages: BridgeMessage[], dropped = 0): void {
    for (const given of messages) {
      const message = readBridgeMessage(given.text);
      const { method = '', params } = message;
      const isReport = given.from === 'view' && method === REPORT_METHOD;
      if (isReport) this.events.scriptReport(params);
      else this.events.message(given, message);
      if (given.from === 'view' && method === 'notifications/cancelled')
        this.requests.cancel(idKey(params.requestId) ?? '');
      if (isReport ? params.kind === 'loaded' : PROGRESS.test(method)) this.wait.refresh();
    }
    if (dropped > 0) this.events.drop(dropped);
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    if (isVisible) this.wait.refresh();
  }

  close(): void {
    clearTimeout(this.wait);
    this.requests.cancel();
    this.events.flush();
    this.events.report('closed', msg('app.closed', 'The view was closed.'));
  }

  /** Steps are derived from events alone, so the end of a wait must be an event too. */
  private endWait(): void {
    const steps = appQueries.appReport(this.session.view, { row: 0, view: this.source.view })?.steps ?? [];
    const waiting = steps.find(({ state }) => state === 'waiting')?.id;
    if (!waiting || waiting === 'delivered' || (waiting === 'sized' && !this.isVisible)) return;
    const seconds = APP_LIMITS.waitMs / 1000;
    this.events.report('waited', msg('app.waited', 'The view took no further step in {seconds} seconds.', { seconds }));
  }

  private origin(isOpaque: boolean): string {
    const { origin, port } = this.source.page;
    return isOpaque ? origin : `http://${this.key}.localhost${port && `:${port}`}`;
  }

  private address(isOpaque: boolean): string {
    return `${this.origin(isOpaque)}/view/${this.key}`;
  }
}
