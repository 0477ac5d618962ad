// How hosts are reported to show a view. These are their users' reports of August 2026, not our measurements.

export const DISPLAY_MODES = ['inline', 'fullscreen', 'pip'] as const;
export type DisplayMode = (typeof DISPLAY_MODES)[number];

export const PROFILE_IDS = ['spec', 'claude', 'chatgpt', 'cursor', 'vscode'] as const;
export type ProfileId = (typeof PROFILE_IDS)[number];

export type CspKey = 'connectDomains' | 'resourceDomains' | 'frameDomains' | 'baseUriDomains';

export interface HostProfile {
  id: ProfileId;
  /** The product's name. The profile `spec` has none: it follows the specification and offers everything. */
  host?: string;
  modes: DisplayMode[];
  /** The width of an inline view, in CSS pixels. */
  width?: number;
  allowsEval?: true;
  ignoredCsp?: CspKey[];
  /** Requests from a view that the host does not support. */
  missingMethods?: string[];
  /** The host's context has no `toolInfo`. */
  omitsToolInfo?: true;
  /** A longer result does not reach the view. */
  maxResultLength?: number;
  /** The host refuses a view whose `ui.domain` has another form. */
  domainPattern?: RegExp;
}

export const HOST_PROFILES: Record<ProfileId, HostProfile> = {
  spec: { id: 'spec', modes: ['inline', 'fullscreen', 'pip'] },
  claude: {
    id: 'claude',
    host: 'Claude',
    modes: ['inline', 'fullscreen'],
    width: 720,
    allowsEval: true,
    ignoredCsp: ['frameDomains', 'baseUriDomains'],
    maxResultLength: 150_000,
    domainPattern: /^[\da-f]{32}\.claudemcpcontent\.com$/,
  },
  chatgpt: {
    id: 'chatgpt',
    host: 'ChatGPT',
    modes: ['inline', 'fullscreen', 'pip'],
    width: 768,
    missingMethods: ['ui/download-file'],
  },
  cursor: {
    id: 'cursor',
    host: 'Cursor',
    modes: ['inline'],
    width: 649,
    missingMethods: ['ui/message', 'ui/update-model-context'],
  },
  vscode: {
    id: 'vscode',
    host: 'VS Code',
    modes: ['inline'],
    width: 494,
    missingMethods: ['ui/message'],
    omitsToolInfo: true,
  },
};
