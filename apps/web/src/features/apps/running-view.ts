// One showing of a view: its frame in the page, its bridge, and its address in the proxy.
import { HOST_PROFILES, type ProfileId } from '@mcp-inspect/apps';
import { errorText, msg, type Translatable } from '@mcp-inspect/i18n';
import type { AppFrame, OpenedApp, SessionApi } from '@mcp-inspect/inspector/contract';
import { errorAnswer, SERVER_ERROR } from '@mcp-inspect/protocol';
import { createStore } from 'zustand/vanilla';
import type { SessionCall, SessionParams } from '../../data/session.ts';
import { Bridge, type BridgeOptions, type BridgeState, IDLE } from './bridge.ts';
import type { Appearance } from './host-context.ts';
import type { ToolCall } from './tool-call.ts';

/** How long a loaded frame may stay silent before its next address is tried. */
const SILENCE_MS = 1000;

const NOT_APPROVED = msg(
  'bridge.not-approved',
  'The call that this view belongs to has not been sent, so the view cannot call tools yet. Wait for the tool input.',
);

export interface ViewState extends BridgeState {
  app?: OpenedApp;
  /** Why the proxy could not open the view. */
  error?: Translatable;
  isClosed?: boolean;
}

export interface ViewOptions extends Pick<BridgeOptions, 'version' | 'appearance' | 'replaysInput' | 'viewState'> {
  call: SessionCall;
  /** The call's row, or the tool's name while a model is still writing the call. */
  subject: { row: number } | { tool: string };
  profile: ProfileId;
  title: string;
  container: HTMLElement;
  /** The showing that this one replaces. Its teardown may still save the state that this one starts with. */
  replaces?: Promise<void>;
}

/** Removing a frame ends its scripts at once. Where the browser can move one alive, it waits out of sight. */
function park(frame: HTMLIFrameElement): boolean {
  if (!('moveBefore' in document.body) || !frame.isConnected) return false;
  const { offsetWidth, offsetHeight } = frame;
  frame.style.cssText = `position:fixed;top:0;visibility:hidden;width:${offsetWidth}px;height:${offsetHeight}px`;
  (document.body.moveBefore as (node: Node, before: null) => void)(frame, null);
  return true;
}

export class RunningView {
  readonly state = createStore<ViewState>(() => IDLE);
  bridge?: Bridge;
  private readonly options: ViewOptions;
  private readonly listening = new AbortController();
  private appearance: Appearance;
  private call: ToolCall = {};
  private closed = Promise.resolve();
  private shown?: { frame: HTMLIFrameElement; origin: string; hasSpoken: boolean };

  constructor(options: ViewOptions) {
    this.options = options;
    this.appearance = options.appearance;
    this.state.subscribe(({ closing }) => closing && void this.close());
    this.open().catch((error) => this.state.setState({ error: errorText(error) }));
  }

  setCall(call: ToolCall): void {
    this.call = call;
    this.bridge?.setCall(call);
  }

  /** Ties a view that started before its call to that call's row. */
  link(row: number): void {
    const { app, isClosed } = this.state.getState();
    if (app && !isClosed && 'tool' in this.options.subject) this.tell('linkApp', { view: app.view, row });
  }

  setAppearance(appearance: Appearance): void {
    this.appearance = appearance;
    this.bridge?.setAppearance(appearance);
  }

  close(): Promise<void> {
    if (!this.state.getState().isClosed) this.closed = this.tearDown();
    return this.closed;
  }

  private async tearDown(): Promise<void> {
    const { app, closing } = this.state.getState();
    const canWait = closing !== 'flood' && this.shown !== undefined && park(this.shown.frame);
    this.state.setState({ isClosed: true, displayMode: 'inline' });
    await this.bridge?.close(canWait);
    this.listening.abort();
    this.shown?.frame.remove();
    if (app) this.tell('closeApp', { view: app.view });
  }

  private async open(): Promise<void> {
    const { call, subject, profile } = this.options;
    await this.options.replaces;
    if (this.state.getState().isClosed) return;
    const app = await call('openApp', { ...subject, profile, pageOrigin: location.origin });
    if (this.state.getState().isClosed) return this.tell('closeApp', { view: app.view });
    const { view } = app;
    this.bridge = new Bridge(
      {
        ...this.options,
        app,
        profile: HOST_PROFILES[profile],
        appearance: this.appearance,
        post: (message) => this.post(message),
        record: (messages, dropped) => this.tell('recordApp', { view, messages, dropped }),
        // A view must not run tools while the user is still deciding whether its own call may run.
        askServer: async (request) =>
          request.method === 'tools/call' && 'tool' in subject && this.call.input === undefined
            ? errorAnswer(SERVER_ERROR, NOT_APPROVED)
            : call('appRequest', { view, ...request }),
      },
      this.state,
    );
    this.bridge.setCall(this.call);
    this.state.setState({ app });
    addEventListener('message', (event) => this.receive(event), { signal: this.listening.signal });
    this.watchVisibility(view);
    this.show(app.frames);
  }

  /** A browser does not draw a frame that is out of sight, so its view cannot measure itself and is not to blame. */
  private watchVisibility(view: number): void {
    const { signal } = this.listening;
    let isInViewport = true;
    let wasVisible = true;
    const report = () => {
      const isVisible = isInViewport && !document.hidden;
      if (isVisible !== wasVisible) this.tell('setAppVisible', { view, isVisible });
      wasVisible = isVisible;
    };
    const observer = new IntersectionObserver((entries) => {
      isInViewport = entries.at(-1)?.isIntersecting ?? true;
      report();
    });
    observer.observe(this.options.container);
    document.addEventListener('visibilitychange', report, { signal });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  private show([address, ...others]: AppFrame[]): void {
    if (!address) return;
    const frame = document.createElement('iframe');
    frame.setAttribute('sandbox', address.sandbox);
    Object.assign(frame, {
      allow: address.allow,
      title: this.options.title,
      src: address.src,
      className: 'block size-full',
    });
    const shown = { frame, origin: address.origin, hasSpoken: false };
    const tryNext = () => {
      if (!shown.hasSpoken && others.length > 0 && !this.state.getState().isClosed) this.show(others);
    };
    frame.addEventListener('load', () => setTimeout(tryNext, SILENCE_MS), { once: true });
    this.shown = shown;
    this.options.container.replaceChildren(frame);
  }

  /** Other views, frames within this one, and whatever this frame navigates to, are not the view. */
  private receive({ source, origin, data }: MessageEvent): void {
    const { shown } = this;
    if (!shown || !source || source !== shown.frame.contentWindow || origin !== shown.origin) return;
    shown.hasSpoken = true;
    this.bridge?.receive(data);
  }

  private post(message: unknown): void {
    const { frame, origin } = this.shown ?? {};
    frame?.contentWindow?.postMessage(message, origin === 'null' ? '*' : (origin as string));
  }

  /** These fail only if the session or the socket is gone, and the page says that itself. */
  private tell<Name extends keyof SessionApi>(method: Name, params: SessionParams<Name>): void {
    this.options.call(method, params).catch(() => {});
  }
}
