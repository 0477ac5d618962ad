// The host's side of MCP Apps, for one view. It knows neither React nor the frame.
import type { DisplayMode, HostProfile } from '@mcp-inspect/apps';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { OpenedApp } from '@mcp-inspect/inspector/contract';
import { asArray, asNumber, asObject, clip, isObject, itemsOf, objectText, sliceAt } from '@mcp-inspect/json';
import {
  type Answer,
  errorAnswer,
  INVALID_PARAMS,
  idKey,
  isValidHttpUrl,
  METHOD_NOT_FOUND,
  type Message,
  SERVER_ERROR,
} from '@mcp-inspect/protocol';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { Channel, type Port } from './channel.ts';
import {
  APPS_VERSION,
  type Appearance,
  hostCapabilities,
  MAX_VIEW_STATE_BYTES,
  STYLE_VARIABLES,
} from './host-context.ts';
import { Delivery, type ToolCall } from './tool-call.ts';

const MAX_CONSENTS = 3;
const MAX_KEPT = 20;
const MAX_FILES = 10;
const MAX_URL_LENGTH = 8000;
const TEARDOWN_MS = 1000;
const VIEW_REQUEST_MS = 60_000;

const DONE: Answer = { result: '{}' };
const DECLINED: Answer = { result: '{"isError":true}' };

/** A link or a download that waits for the user's click. `contents` are content blocks, as JSON. */
export type Consent = ({ url: string } | { contents: string[] }) & {
  key: number;
  id: string;
  answer(isDone: boolean): void;
};

export interface BridgeState {
  isInitialized: boolean;
  /** The height that the view last asked for. */
  height?: number;
  displayMode: DisplayMode;
  /** The modes that both the host and the view support. */
  modes: DisplayMode[];
  /** Present if the view has tools of its own. It grows when they change. */
  toolsVersion?: number;
  /** The content of the latest `ui/message` requests, as JSON. */
  messages: { number: number; content: string }[];
  /** The params of the last `ui/update-model-context`. */
  modelContext?: string;
  consents: Consent[];
  /** The latest different mistakes in the view's messages. */
  faults: Translatable[];
  /** Why the bridge wants the view closed. */
  closing?: 'asked' | 'flood';
}

export const IDLE: BridgeState = {
  isInitialized: false,
  displayMode: 'inline',
  modes: ['inline'],
  messages: [],
  consents: [],
  faults: [],
};

export interface BridgeOptions extends Port {
  app: OpenedApp;
  profile: HostProfile;
  version: string;
  appearance: Appearance;
  /** Sends the input in growing pieces first, as a host does while a model writes it. */
  replaysInput?: boolean;
  viewState: { read(): string | undefined; write(state: string): void };
  askServer(request: { id?: string; method: string; params?: string }): Promise<Answer>;
}

export class Bridge {
  readonly state: StoreApi<BridgeState>;
  private readonly options: BridgeOptions;
  private readonly channel: Channel;
  private readonly delivery: Delivery;
  private appearance: Appearance;
  /** What the view knows of `appearance`. */
  private told?: Appearance;
  private consentCount = 0;

  constructor(options: BridgeOptions, state = createStore<BridgeState>(() => IDLE)) {
    this.options = options;
    this.state = state;
    this.appearance = options.appearance;
    this.channel = new Channel(options, {
      onCall: (message) => (message.kind === 'request' ? this.onRequest(message) : void this.onNotification(message)),
      onFault: (fault) => this.noteFault(fault),
      onFlood: () => {
        this.channel.close();
        state.setState({ closing: 'flood' });
      },
    });
    this.delivery = new Delivery(this.channel, options);
    this.limitModes(undefined);
  }

  receive(data: unknown): void {
    this.channel.receive(data);
  }

  /** Says how far the call has come. The view is told each part once, in order, when it is ready. */
  setCall(call: ToolCall): void {
    this.delivery.update(call);
  }

  setAppearance(appearance: Appearance): void {
    this.appearance = appearance;
    if (!this.state.getState().isInitialized) return;
    const changed = Object.entries(appearance).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(this.told?.[key as keyof Appearance]),
    );
    this.told = appearance;
    if (changed.length > 0) {
      this.channel.notify('ui/notifications/host-context-changed', JSON.stringify(Object.fromEntries(changed)));
    }
  }

  /** Gives the mode that is in use afterwards. */
  setDisplayMode(mode: DisplayMode): DisplayMode {
    if (this.state.getState().modes.includes(mode)) this.state.setState({ displayMode: mode });
    return this.state.getState().displayMode;
  }

  /** Lists or calls the view's own tools. */
  askView(method: 'tools/list' | 'tools/call', params: string): Promise<Answer> {
    return this.channel.request(method, params, VIEW_REQUEST_MS);
  }

  /** With `canWait`, the view gets a moment to save its work. It is still served during that time. */
  async close(canWait: boolean): Promise<void> {
    this.delivery.stop();
    for (const consent of this.state.getState().consents) consent.answer(false);
    if (this.state.getState().isInitialized) {
      const answered = this.channel.request('ui/resource-teardown', '{}', TEARDOWN_MS);
      if (canWait) await answered;
    }
    this.channel.close();
  }

  private onRequest({ id = '', method = '', params, text }: Message): Answer | Promise<Answer> {
    const { profile, askServer } = this.options;
    const exact = sliceAt(text, ['params']);
    if (profile.missingMethods?.includes(method)) {
      return this.refuse(
        METHOD_NOT_FOUND,
        msg('bridge.host-lacks', '{host} is reported not to support {method}. Check `hostCapabilities` first.', {
          host: profile.host ?? '',
          method,
        }),
      );
    }
    switch (method) {
      case 'ping':
        return DONE;
      case 'ui/initialize':
        return this.initialize(asObject(params.appCapabilities));
      case 'ui/request-display-mode':
        return { result: JSON.stringify({ mode: this.setDisplayMode(params.mode as DisplayMode) }) };
      case 'ui/message':
        this.state.setState(({ messages }) => {
          const added = { number: (messages.at(-1)?.number ?? 0) + 1, content: sliceAt(exact, ['content']) as string };
          return { messages: [...messages, added].slice(-MAX_KEPT) };
        });
        return DONE;
      case 'ui/update-model-context':
        this.state.setState({ modelContext: exact });
        return DONE;
      case 'ui/set-view-state':
        return this.saveViewState(sliceAt(exact, ['state']) as string);
      case 'ui/open-link':
        return this.offerLink(id, params.url as string);
      case 'ui/download-file':
        return this.offerFiles(id, itemsOf(sliceAt(exact, ['contents'])));
    }
    if (method === 'initialize') {
      return this.refuse(
        METHOD_NOT_FOUND,
        msg('bridge.initialize', 'A view starts with `ui/initialize`, not `initialize`.'),
      );
    }
    if (method.startsWith('ui/')) {
      return this.refuse(
        METHOD_NOT_FOUND,
        msg('bridge.unknown-request', 'MCP Apps has no request {method}. Check its name. A notification has no `id`.', {
          method: clip(method),
        }),
      );
    }
    // The view's request must be in the log before the one that it causes.
    this.channel.flush();
    return askServer({ id, method, params: exact });
  }

  private onNotification({ method = '', params }: Message): void {
    const { isInitialized, toolsVersion, consents } = this.state.getState();
    switch (method) {
      case 'ui/notifications/initialized':
        if (!this.told) {
          this.noteFault(msg('bridge.too-early', 'The view said `initialized` first. Send `ui/initialize` before it.'));
        } else if (!isInitialized) {
          this.state.setState({ isInitialized: true });
          this.setAppearance(this.appearance);
          this.delivery.start();
        }
        return;
      case 'ui/notifications/size-changed':
        if (params.height !== undefined) this.state.setState({ height: asNumber(params.height) });
        return;
      case 'ui/notifications/request-teardown':
        this.state.setState({ closing: 'asked' });
        return;
      case 'notifications/tools/list_changed':
        if (toolsVersion !== undefined) this.state.setState({ toolsVersion: toolsVersion + 1 });
        return;
      case 'notifications/cancelled':
        consents.find(({ id }) => id === idKey(params.requestId))?.answer(false);
        return;
      case 'notifications/message':
      case 'notifications/progress':
        return;
    }
    this.noteFault(
      msg(
        'bridge.unknown-notification',
        'MCP Apps has no notification {method}. Check its name. A request needs an `id`.',
        {
          method: clip(method),
        },
      ),
    );
  }

  /** A view that reloads or mounts twice starts again here, and is told everything again. */
  private initialize({ tools, availableDisplayModes }: Record<string, unknown>): Answer {
    const { app, profile, version, viewState } = this.options;
    this.delivery.stop();
    this.limitModes(availableDisplayModes);
    this.state.setState({ isInitialized: false, toolsVersion: isObject(tools) ? 0 : undefined });
    this.told = this.appearance;
    const context = {
      ...this.appearance,
      availableDisplayModes: profile.modes,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      userAgent: `mcp-inspect/${version}`,
      platform: 'web',
      deviceCapabilities: { hover: true, touch: false },
      safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
      styles: { variables: STYLE_VARIABLES },
    };
    const toolInfo = app.tool && !profile.omitsToolInfo ? objectText({ id: app.callId, tool: app.tool }) : undefined;
    return {
      result: objectText({
        protocolVersion: JSON.stringify(APPS_VERSION),
        hostInfo: JSON.stringify({ name: 'mcp-inspect', version }),
        hostCapabilities: JSON.stringify(hostCapabilities(profile, app)),
        hostContext: objectText([
          ['toolInfo', toolInfo],
          ['viewState', viewState.read() ?? 'null'],
          ...Object.entries(context).map(([key, value]) => [key, JSON.stringify(value)] as const),
        ]),
      }),
    };
  }

  /** The resource's list of modes outranks the deprecated one in `appCapabilities`. */
  private limitModes(ofCapabilities: unknown): void {
    const { app, profile } = this.options;
    const declared = app.availableDisplayModes ?? ofCapabilities ?? profile.modes;
    const modes = profile.modes.filter((mode) => mode === 'inline' || asArray(declared).includes(mode));
    this.state.setState(({ displayMode }) => ({
      modes,
      displayMode: modes.includes(displayMode) ? displayMode : 'inline',
    }));
  }

  private saveViewState(state: string): Answer {
    if (new TextEncoder().encode(state).length > MAX_VIEW_STATE_BYTES) {
      return this.refuse(
        INVALID_PARAMS,
        msg('bridge.state-too-large', 'The view state is too large. Save at most {max} bytes.', {
          max: MAX_VIEW_STATE_BYTES,
        }),
      );
    }
    this.options.viewState.write(state);
    return DONE;
  }

  private offerLink(id: string, url: string): Answer | Promise<Answer> {
    if (url.length <= MAX_URL_LENGTH && isValidHttpUrl(url)) return this.askUser(id, { url: new URL(url).href });
    this.noteFault(
      msg(
        'bridge.bad-link',
        'The link {url} was refused. Give a whole http or https address of at most {max} characters.',
        {
          url: clip(url),
          max: MAX_URL_LENGTH,
        },
      ),
    );
    return DECLINED;
  }

  private offerFiles(id: string, contents: string[]): Answer | Promise<Answer> {
    if (contents.length <= MAX_FILES) return this.askUser(id, { contents });
    return this.refuse(
      SERVER_ERROR,
      msg('bridge.many-files', 'Offer at most {max} files at once.', { max: MAX_FILES }),
    );
  }

  private askUser(id: string, subject: { url: string } | { contents: string[] }): Answer | Promise<Answer> {
    if (this.state.getState().consents.length >= MAX_CONSENTS) {
      return this.refuse(
        SERVER_ERROR,
        msg('bridge.many-consents', '{max} links or downloads already wait for a click. Wait for their answers.', {
          max: MAX_CONSENTS,
        }),
      );
    }
    return new Promise((resolve) => {
      const answer = (isDone: boolean) => {
        this.state.setState(({ consents }) => ({ consents: consents.filter((each) => each.answer !== answer) }));
        resolve(isDone ? DONE : DECLINED);
      };
      this.state.setState(({ consents }) => ({
        consents: [...consents, { ...subject, key: ++this.consentCount, id, answer }],
      }));
    });
  }

  private refuse(code: number, reason: Translatable): Answer {
    this.noteFault(reason);
    return errorAnswer(code, reason);
  }

  private noteFault(fault: Translatable): void {
    const { faults } = this.state.getState();
    const key = ({ code, params }: Translatable) => JSON.stringify([code, params]);
    if (faults.some((each) => key(each) === key(fault))) return;
    this.state.setState({ faults: [...faults, fault].slice(-MAX_KEPT) });
  }
}
