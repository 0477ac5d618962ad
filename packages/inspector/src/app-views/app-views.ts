import {
  APP_LIMITS,
  allowAttribute,
  approvedCsp,
  contentPolicy,
  DISPLAY_MODES,
  domainProblem,
  HOST_PROFILES,
  linkedUri,
  type ProfileId,
  readViewResource,
  requestedPermissions,
} from '@mcp-inspect/apps';
import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, asString, clip, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { type Answer, errorAnswer, type Message, SERVER_ERROR } from '@mcp-inspect/protocol';
import { textFields } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import type { OpenedApp } from './app-contract.ts';
import { AppView, type ViewSource } from './app-view.ts';
import type { ViewRequest } from './view-requests.ts';

/** It goes into a header and a script, so it is held to the characters of a host name. */
function readPageOrigin(origin: string): URL {
  if (/^https?:\/\/([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i.test(origin) && URL.canParse(origin)) return new URL(origin);
  throw new UserError(
    msg('app.bad-page-origin', 'A view cannot be shown on a page at this address. Open mcp-inspect at localhost.'),
  );
}

/** The exact text of the `_meta.ui` that `readViewResource` chose. */
function uiText({ text }: Message, index: number, listedText: string | undefined): string | undefined {
  const own = sliceAt(text, ['result', 'contents', index, '_meta', 'ui']);
  return own?.startsWith('{') ? own : sliceAt(listedText, ['_meta', 'ui']);
}

function preferences(
  ui: PlainObject,
): Pick<OpenedApp, 'prefersBorder' | 'availableDisplayModes' | 'preferredDisplayMode'> {
  const modes = DISPLAY_MODES.filter((mode) => asArray(ui.availableDisplayModes).includes(mode));
  return {
    prefersBorder: typeof ui.prefersBorder === 'boolean' ? ui.prefersBorder : undefined,
    availableDisplayModes: modes.length > 0 ? modes : undefined,
    preferredDisplayMode: DISPLAY_MODES.find((mode) => mode === ui.preferredDisplayMode),
  };
}

/** The open views of one session. */
export class AppViews {
  private readonly views = new Map<number, AppView>();
  private isClosed = false;

  constructor(private readonly session: LiveSession) {}

  find(view: number): AppView | undefined {
    return this.views.get(view);
  }

  findByKey(key: string): AppView | undefined {
    return [...this.views.values()].find((view) => view.key === key);
  }

  async open(input: { row?: number; tool?: string; profile: ProfileId; pageOrigin: string }): Promise<OpenedApp> {
    const [page, profile] = [readPageOrigin(input.pageOrigin), HOST_PROFILES[input.profile]];
    const { conversation, recorder } = this.session.client;
    const call = input.row === undefined && input.tool !== undefined ? undefined : this.callIn(input.row ?? 0);
    const name = (call ? asString(call.params.name) : input.tool) ?? '';
    // After a restart the catalog is the old server's for a moment, and an edit may have renamed the view.
    if (call && call.seq < (conversation.connection.readySeq ?? 0)) await this.session.connected;
    const tool = conversation.catalog.find('tools', name);
    const uri = tool && linkedUri(tool.value);
    const { read, html, ui = {}, uiJson } = await this.read(uri);
    if (this.isClosed) throw new UserError(msg('session.closed', 'This session has been closed.'));

    const [csp, permissions] = [approvedCsp(ui, profile), requestedPermissions(ui)];
    const policy = html && domainProblem(ui, profile)?.severity !== 'error' ? contentPolicy(csp, profile) : undefined;
    const text = policy
      ? msg('app.opened', 'Showing {uri} under the profile {profile}', { uri: clip(uri ?? ''), profile: profile.id })
      : msg('app.not-opened', 'The view cannot be shown under the profile {profile}', { profile: profile.id });
    const fields = {
      call: call?.seq ?? 0,
      tool: name,
      meta: sliceAt(tool?.text, ['_meta']),
      profile: profile.id,
    };
    const view = recorder.record({ type: 'app-open', ...fields, read, ui: uiJson, policy, ...textFields(text) });
    const allow = allowAttribute(permissions);
    const frames = uri && html && policy ? this.add({ view, uri, html, policy, allow, page }).frames() : [];
    return {
      view,
      frames,
      tool: tool?.text,
      callId: call?.id,
      csp,
      permissions,
      ...preferences(ui),
    };
  }

  /** Ties a view that was opened early to its call, once that is sent. */
  link(view: number, row: number): void {
    const text = msg('app.called', 'The call that this view shows was sent.');
    this.views.get(view)?.events.report('called', text, { call: this.callIn(row).seq });
  }

  async request(view: number, request: ViewRequest): Promise<Answer> {
    return (
      this.views.get(view)?.requests.send(request) ??
      errorAnswer(SERVER_ERROR, msg('app.closed', 'The view was closed.'))
    );
  }

  close(view: number): void {
    this.views.get(view)?.close();
    this.views.delete(view);
  }

  closeAll(): void {
    this.isClosed = true;
    for (const view of this.views.keys()) this.close(view);
  }

  private callIn(row: number): Message & { seq: number } {
    const { rows } = this.session.client.conversation;
    const call = rows.method(row) === 'tools/call' && this.session.view.entries.load(rows.delivered(row)).message;
    if (!call) throw new UserError(msg('app.not-a-call', 'Only a tool call has a view.'));
    return { ...call, seq: rows.first(row).seq };
  }

  /** A page that is closed or reloaded cannot close its views, so the oldest makes room. */
  private add(source: ViewSource): AppView {
    const view = new AppView(this.session, source);
    this.views.set(source.view, view);
    const [oldest = 0] = this.views.keys();
    if (this.views.size > APP_LIMITS.openViews) this.close(oldest);
    return view;
  }

  /** Reads it anew for each showing, so that an edit is seen. */
  private async read(uri?: string): Promise<{ read?: number; html?: string; ui?: PlainObject; uiJson?: string }> {
    if (!uri) return {};
    const { call } = this.session.request({ method: 'resources/read', params: JSON.stringify({ uri }) });
    const { reply } = await call.done;
    if (reply?.result === undefined) return { read: call.seq };
    const listed = this.session.client.conversation.catalog.find('resources', uri);
    const { html, ui, index } = readViewResource(uri, reply.result, listed?.value);
    return { read: call.seq, html, ui, uiJson: uiText(reply, index, listed?.text) };
  }
}
