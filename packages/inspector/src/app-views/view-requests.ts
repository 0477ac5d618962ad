import { APP_LIMITS, resultForView } from '@mcp-inspect/apps';
import type { Call } from '@mcp-inspect/client';
import { errorText, msg, type Translatable } from '@mcp-inspect/i18n';
import { clip, findSyntaxProblem, objectText, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import {
  type Answer,
  errorAnswer,
  failureText,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  isForApp,
  METHOD_NOT_FOUND,
  SERVER_ERROR,
} from '@mcp-inspect/protocol';
import type { LiveSession } from '../sessions/live-session.ts';
import { Allowance } from './allowance.ts';
import type { ViewRecorder } from './view-recorder.ts';

export interface ViewRequest {
  id?: string;
  method: string;
  params?: string;
}

/**
 * The params are rebuilt from these members. So a repeated `name` cannot mean one tool to us and another to the
 * server, and a view cannot speak for the client in `_meta`.
 */
const FORWARDED = new Map([
  ['tools/call', ['name', 'arguments']],
  ['resources/read', ['uri']],
  ...['tools/list', 'resources/list', 'resources/templates/list', 'prompts/list'].map((method): [string, string[]] => [
    method,
    ['cursor'],
  ]),
]);

/** Passes on what a view may ask of its own server, and refuses the rest. */
export class ViewRequests {
  private readonly pending = new Map<Call, string | undefined>();
  private readonly allowance = new Allowance(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);

  constructor(
    private readonly session: LiveSession,
    private readonly events: ViewRecorder,
  ) {}

  async send({ id, method, params = '{}' }: ViewRequest): Promise<Answer> {
    const members = FORWARDED.get(method);
    if (!members)
      return errorAnswer(
        METHOD_NOT_FOUND,
        msg('app.unknown-method', 'A view cannot send {method} to its server.', { method: clip(method) }),
      );
    if (findSyntaxProblem(params) || typeOf(params) !== 'object')
      return errorAnswer(INVALID_PARAMS, msg('app.bad-params', 'The params must be an object.'));
    const refusal = method === 'tools/call' ? this.refuseTool(stringAt(params, ['name'])) : undefined;
    if (refusal) {
      this.events.report('refused', refusal);
      return errorAnswer(INVALID_PARAMS, refusal);
    }
    if (this.pending.size >= APP_LIMITS.pendingRequests || !this.allowance.take(0)) {
      const { pendingRequests: atOnce, perSecond } = APP_LIMITS;
      return errorAnswer(
        SERVER_ERROR,
        msg('app.too-many-requests', 'A view may have {atOnce} requests waiting, and send {perSecond} a second.', {
          atOnce,
          perSecond,
        }),
      );
    }
    return this.forward(id, method, objectText(members.map((key) => [key, sliceAt(params, [key])] as const))).catch(
      (error) => errorAnswer(INTERNAL_ERROR, errorText(error)),
    );
  }

  /** Cancels the request with that id, or all of them. */
  cancel(id?: string): void {
    for (const [call, own] of this.pending) if (id === undefined || id === own) void call.cancel();
  }

  private refuseTool(name: string | undefined): Translatable | undefined {
    const tools = this.session.client.conversation.catalog.entries('tools').filter(({ id }) => id === name);
    const shown = { name: clip(name ?? '') };
    if (tools.length === 0)
      return msg('app.unknown-tool', 'The view called "{name}", but its server lists no such tool.', shown);
    if (tools.every(({ value }) => isForApp(value))) return undefined;
    return msg('app.tool-not-for-app', 'The view called "{name}", but the visibility of that tool lacks "app".', shown);
  }

  private async forward(id: string | undefined, method: string, params: string): Promise<Answer> {
    const { call } = this.session.request({ method, params }, { view: this.events.view });
    this.pending.set(call, id);
    const { reply, verdict, failure } = await call.done.finally(() => this.pending.delete(call));
    if (failure) return errorAnswer(INTERNAL_ERROR, failureText(failure));
    const value = reply.fault ? undefined : sliceAt(reply.text, verdict.path);
    if (value === undefined)
      return errorAnswer(INTERNAL_ERROR, msg('reply.not-json-rpc', 'The reply is not valid JSON-RPC.'));
    return verdict.path.at(-1) === 'error' ? { error: value } : { result: resultForView(value) };
  }
}
