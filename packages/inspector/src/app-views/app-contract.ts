// MCP Apps, between the page and the proxy. The page holds the frame and speaks the bridge; the proxy reads and serves
// the view, records everything, and decides what a view may ask of its server.
import type { Csp, DisplayMode, Permission } from '@mcp-inspect/apps';

/** The attributes of an iframe. */
export interface AppFrame {
  src: string;
  sandbox: string;
  allow: string;
  /** The `origin` of the view's messages. For an opaque origin it is `null`, and only `*` can address it. */
  origin: string;
}

export interface OpenedApp {
  /** Names the view in the other operations. */
  view: number;
  /**
   * Try them in order. The first thing that a view sends is a `REPORT_METHOD` notification, so a frame that has loaded
   * and sent nothing could not be reached. Empty if there is nothing to show: `appReport` says why.
   */
  frames: AppFrame[];
  /** Exact JSON: the tool's definition, and the call's id. */
  tool?: string;
  callId?: string;
  /** What was granted, for `hostCapabilities.sandbox`. */
  csp: Csp;
  permissions: Permission[];
  prefersBorder?: boolean;
  availableDisplayModes?: DisplayMode[];
  preferredDisplayMode?: DisplayMode;
}

/** One `postMessage` as JSON. Data that has no JSON form is described in any other text. */
export interface BridgeMessage {
  from: 'host' | 'view';
  text: string;
}
