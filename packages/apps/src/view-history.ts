import { msg } from '@mcp-inspect/i18n';
import { asLabel, asNumber, asObject, clip, type PlainObject, parsePlain } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { type EventOf, eventText, readBridgeMessage, type TraceEvent } from '@mcp-inspect/trace';
import { blockedProblem, originOf } from './blocked.ts';
import { APP_LIMITS } from './limits.ts';
import { error, warning } from './problem.ts';
import { HOST_PROFILES, type HostProfile, PROFILE_IDS } from './profiles.ts';
import type { AppProblem } from './report.ts';

type Report = EventOf<'app-report'>;

/** The first event of each kind that the steps depend on. */
type Milestone = 'loaded' | 'asked' | 'answered' | 'initialized' | 'delivered' | 'cancelled' | 'closed';

const MILESTONES = new Map<string, Milestone>([
  ['view ui/initialize', 'asked'],
  ['view ui/notifications/initialized', 'initialized'],
  ['host ui/notifications/tool-result', 'delivered'],
  ['host ui/notifications/tool-cancelled', 'cancelled'],
]);

const INITIALIZE_FIX = msg(
  'app.fix-initialize',
  'First send ui/initialize with appInfo, appCapabilities and protocolVersion, and wait for its reply.',
);

function uncaught({ text }: Report, isOpaque: boolean): AppProblem {
  const cause = msg('app.uncaught', 'The view threw an error: {error}', { error: clip(text.split('\n', 1)[0] ?? '') });
  if (isOpaque && /allow-same-origin|SecurityError/.test(text)) {
    const fix = msg(
      'app.fix-opaque',
      'The view runs on an opaque origin here, which has no storage. Open mcp-inspect at localhost in Chrome, where it gets an origin of its own.',
    );
    return error(cause, fix);
  }
  if (/SecurityError.*(local|session)Storage/.test(text)) {
    const fix = msg(
      'app.fix-storage',
      'A browser that blocks third-party cookies, as in a private window, gives a view no storage. Catch this error, and keep state on the server.',
    );
    return error(cause, fix);
  }
  return error(
    cause,
    msg('app.fix-uncaught', 'Its row in the log has the stack. Line numbers count from the top of the HTML.'),
  );
}

/** How the SDK, in versions 2 and 1, begins to say that a notification does not fit its schema. */
const SCHEMA_ERROR = /^(\w*Error: Invalid params for notification|\$?ZodError)/;

/** An error that the SDK caught while the view handled `method`. */
function hiddenError(text: string, method: string): AppProblem {
  const reason = clip(text.split(/\n[ \t]+at /, 1)[0]?.replace(/\s+/g, ' ') ?? '');
  if (SCHEMA_ERROR.test(text)) {
    return error(
      msg('app.message-dropped', 'The SDK in the view found {method} invalid, and dropped it: {reason}', {
        method,
        reason: reason.replace(/^.*?for notification \S+ /, ''),
      }),
      msg(
        'app.fix-message-dropped',
        'Correct that part on the server. Leave out an optional member; do not send null.',
      ),
    );
  }
  return error(
    msg('app.hidden-error', 'The view threw an error while it handled {method}: {reason}', { method, reason }),
    msg(
      'app.fix-hidden-error',
      'Its row in the log has the stack. In a host, App hides such an error unless you set app.onerror.',
    ),
  );
}

function sandboxed(event: Report): AppProblem {
  const fix =
    event.feature === 'window'
      ? msg('app.fix-window', 'Open the address with app.openLink(), which sends ui/open-link.')
      : event.feature === 'download'
        ? msg('app.fix-download', 'Offer the file with app.downloadFile(), which sends ui/download-file.')
        : msg('app.fix-dialog', 'Draw the message or the question in the view itself.');
  return warning(eventText(event), fix);
}

function faultyMessage({ text, fault = msg('app.unasked-reply', 'It answers no request.') }: Message): AppProblem {
  const fix = text.startsWith('"')
    ? msg('app.fix-string-message', 'Pass the object itself to postMessage, and not a string.')
    : msg(
        'app.fix-faulty-message',
        'Send JSON-RPC 2.0 objects. The class App of @modelcontextprotocol/ext-apps does that for you.',
      );
  return error(msg('app.faulty-message', 'The view sent a message that hosts ignore. {fault}', { fault }), fix);
}

/** What one view's events have shown so far. */
export class ViewHistory {
  readonly profile: HostProfile;
  readonly ui: PlainObject;
  readonly reached: Partial<Record<Milestone, number>> = {};
  /** The latest report of a size that has a height. */
  size?: { seq: number; height: number; width?: number };
  /** Why the view's SDK did not pass the result on to the view's own code. */
  droppedResult?: { seq: number; problem: AppProblem };
  /** The `seq` of the latest `waited`. */
  waited = 0;
  isOpaque = false;
  /** How many of the view's events have been read. */
  count = 0;
  /** By their English cause, so that repeats count once. A fatal one can explain why the script did not go on. */
  readonly problems = new Map<string, { seq: number; problem: AppProblem; isFatal: boolean }>();
  private initializeId?: string;
  private readonly blockedUrls = new Set<string>();
  private readonly failedLoads = new Map<string, { seq: number; isFatal: boolean }>();

  constructor(readonly open: EventOf<'app-open'>) {
    this.profile = HOST_PROFILES[PROFILE_IDS.find((id) => id === open.profile) ?? 'spec'];
    this.ui = asObject(parsePlain(open.ui ?? ''));
  }

  add(event: TraceEvent | undefined): void {
    this.count++;
    if (event?.type === 'app-message') this.addMessage(event, readBridgeMessage(event.text));
    else if (event?.type === 'app-report') this.addReport(event);
  }

  /** Files that the policy allowed, and that still did not load. The violation may be reported after the failure. */
  loadProblems(): { seq: number; problem: AppProblem; isFatal: boolean }[] {
    const fix = msg(
      'app.fix-load-error',
      'Open that address in a browser to check it. A module script also needs the header Access-Control-Allow-Origin.',
    );
    return [...this.failedLoads]
      .filter(([url]) => !this.blockedUrls.has(originOf(url) ?? ''))
      .map(([url, found]) => ({
        ...found,
        problem: error(msg('app.load-error', '{url} did not load.', { url: clip(url) }), fix),
      }));
  }

  private note(seq: number, problem: AppProblem, isFatal = false): void {
    const key = problem.cause.english;
    if (this.problems.size < APP_LIMITS.problems && !this.problems.has(key))
      this.problems.set(key, { seq, problem, isFatal });
  }

  private addMessage({ seq, from }: EventOf<'app-message'>, message: Message): void {
    const { kind, id, method = '', params, fault } = message;
    if (fault) {
      if (from === 'view') this.note(seq, faultyMessage(message), !this.reached.initialized);
      return;
    }
    const milestone = MILESTONES.get(`${from} ${method}`);
    if (milestone === 'initialized' && !this.reached.answered) {
      const cause = msg(
        'app.too-early',
        'The view sent ui/notifications/initialized before it had a reply to ui/initialize.',
      );
      this.note(seq, error(cause, INITIALIZE_FIX), true);
    } else if (milestone) this.reached[milestone] ??= seq;
    if (milestone === 'asked') this.initializeId = id;
    if (from === 'host' && kind === 'response' && id === this.initializeId) this.addInitializeReply(seq, message);
    if (from === 'host') return;
    const height = method === 'ui/notifications/size-changed' ? asNumber(params.height) : undefined;
    if (height !== undefined) this.size = { seq, height, width: asNumber(params.width) };
    if (method === 'initialize') {
      const cause = msg(
        'app.plain-initialize',
        'The view sent initialize, but the handshake of a view is ui/initialize.',
      );
      this.note(seq, error(cause, INITIALIZE_FIX), true);
    }
    if (this.profile.missingMethods?.includes(method)) {
      const cause = msg('app.missing-method', 'The view sent {method}, which {host} is reported not to support.', {
        method,
        host: this.profile.host ?? '',
      });
      const fix = msg(
        'app.fix-missing-method',
        'Look at hostCapabilities in the reply to ui/initialize, and hide what the host cannot do.',
      );
      this.note(seq, warning(cause, fix, { tryProfile: 'spec' }));
    }
  }

  private addInitializeReply(seq: number, { error: refusal }: Message): void {
    this.initializeId = undefined;
    if (refusal === undefined) {
      this.reached.answered ??= seq;
      return;
    }
    const cause = msg('app.initialize-refused', "The view's ui/initialize was refused: {reason}", {
      reason: clip(asLabel(asObject(refusal).message)),
    });
    this.note(seq, error(cause, INITIALIZE_FIX), true);
  }

  private addReport(event: Report): void {
    const { seq, kind } = event;
    const [url, directive, sample] = [event.url ?? '', event.directive ?? '', event.sample ?? ''];
    const isScript = directive.startsWith('script-src');
    if (kind === 'loaded') this.isOpaque = event.opaque === true;
    if (kind === 'loaded' || kind === 'closed') this.reached[kind] ??= seq;
    else if (kind === 'waited') this.waited = seq;
    else if (kind === 'sandboxed') this.note(seq, sandboxed(event));
    else if (kind === 'error' && event.method) {
      const problem = hiddenError(event.text, event.method);
      if (event.method === 'ui/notifications/tool-result' && SCHEMA_ERROR.test(event.text))
        this.droppedResult = { seq, problem };
      this.note(seq, problem);
    } else if (kind === 'error') this.note(seq, uncaught(event, this.isOpaque), true);
    else if (kind === 'violation' && !event.probe) {
      this.blockedUrls.add(originOf(url) ?? '');
      const problem = blockedProblem({ url, directive, sample }, this.ui, this.profile);
      this.note(seq, problem, isScript);
    } else if (kind === 'load-error' && originOf(url) && this.failedLoads.size < APP_LIMITS.problems)
      this.failedLoads.set(url, { seq, isFatal: isScript });
    else if (kind === 'navigated') {
      this.note(
        seq,
        error(
          eventText(event),
          msg('app.fix-navigated', 'A view must stay on its page. To open a link, send ui/open-link.'),
        ),
        true,
      );
    } else if (kind === 'refused') {
      const fix = msg(
        'app.fix-refused',
        'A view may call only the tools of its own server, and only those whose _meta.ui.visibility is absent or has "app".',
      );
      this.note(seq, error(eventText(event), fix));
    } else if (kind === 'dropped') {
      const cause = msg('app.flood', 'The view sends more than is recorded, so some rows are missing from the log.');
      this.note(
        seq,
        warning(cause, msg('app.fix-flood', 'Look for a loop that logs, resizes or sends without a pause.')),
      );
    }
  }
}
