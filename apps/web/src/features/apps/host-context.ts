// What the host says about itself in `ui/initialize`.
import type { DisplayMode, HostProfile } from '@mcp-inspect/apps';
import type { OpenedApp } from '@mcp-inspect/inspector/contract';

export const APPS_VERSION = '2026-01-26';
export const MAX_VIEW_STATE_BYTES = 65_536;

/** The part of the host's context that can change while a view runs. */
export interface Appearance {
  theme: 'light' | 'dark';
  locale: string;
  displayMode: DisplayMode;
  containerDimensions: { width: number } & ({ height: number } | { maxHeight: number });
}

export function hostCapabilities({ missingMethods = [] }: HostProfile, { csp, permissions }: OpenedApp) {
  const ifSupported = <Value>(method: string, value: Value) => (missingMethods.includes(method) ? undefined : value);
  const blocks = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };
  return {
    openLinks: ifSupported('ui/open-link', {}),
    downloadFile: ifSupported('ui/download-file', {}),
    serverTools: {},
    serverResources: {},
    logging: {},
    message: ifSupported('ui/message', blocks),
    updateModelContext: ifSupported('ui/update-model-context', { ...blocks, structuredContent: {} }),
    viewState: ifSupported('ui/set-view-state', { maxBytes: MAX_VIEW_STATE_BYTES }),
    sandbox: { csp, permissions: Object.fromEntries(permissions.map((name) => [name, {}])) },
  };
}

const pair = (light: string, dark: string) => `light-dark(#${light}, #${dark})`;

export const SURFACE = { light: '#ffffff', dark: '#16181d' };
const ink = pair('1a1d24', 'e4e7ed');
const muted = pair('596171', '9ca4b3');
const surface = `light-dark(${SURFACE.light}, ${SURFACE.dark})`;
const line = pair('e0e3e9', '2e333d');
const edge = pair('c3c8d2', '474e5c');
const hover = pair('eceef2', '262a33');
const faint = pair('8b93a3', '6b7383');
const tones = {
  info: pair('2a57c9', '8aadff'),
  danger: pair('b8232b', 'ff9092'),
  success: pair('146c3a', '62cf8e'),
  warning: pair('855200', 'e9b552'),
};
const ghost = 'transparent';

const named = (pattern: string, values: Record<string, string | number>, unit = '') =>
  Object.entries(values).map(([name, value]) => [`--${pattern.replace('*', name)}`, `${value}${unit}`]);

/** Every style variable of the specification, in this page's colours. No profile imitates its host's look. */
export const STYLE_VARIABLES: Record<string, string> = Object.fromEntries([
  ...named('color-background-*', {
    primary: surface,
    secondary: pair('f6f7f9', '1c1f26'),
    tertiary: hover,
    inverse: ink,
    ghost,
    disabled: hover,
    info: pair('e9efff', '212c47'),
    danger: pair('fdecec', '391f23'),
    success: pair('e4f5ea', '172c21'),
    warning: pair('fdf3dc', '322916'),
  }),
  ...named('color-text-*', { primary: ink, secondary: muted, tertiary: muted, inverse: surface, ...tones }),
  ...named('color-text-*', { ghost: faint, disabled: faint }),
  ...named('color-border-*', { primary: edge, secondary: line, tertiary: hover, inverse: ink, ...tones }),
  ...named('color-border-*', { ghost, disabled: line }),
  ...named('color-ring-*', { primary: tones.info, secondary: edge, inverse: surface, ...tones }),
  ...named('font-*', { sans: 'system-ui, sans-serif', mono: 'ui-monospace, monospace' }),
  ...named('font-weight-*', { normal: 400, medium: 500, semibold: 600, bold: 700 }),
  ...named('font-text-*-size', { xs: 12, sm: 14, md: 16, lg: 18 }, 'px'),
  ...named('font-text-*-line-height', { xs: 1.4, sm: 1.4, md: 1.5, lg: 1.5 }),
  ...named('font-heading-*-size', { xs: 12, sm: 14, md: 16, lg: 20, xl: 24, '2xl': 28, '3xl': 36 }, 'px'),
  ...named('font-heading-*-line-height', { xs: 1.4, sm: 1.4, md: 1.4, lg: 1.25, xl: 1.25, '2xl': 1.2, '3xl': 1.1 }),
  ...named('border-radius-*', { xs: 2, sm: 4, md: 6, lg: 8, xl: 12, full: 9999 }, 'px'),
  ...named('border-width-*', { regular: 1 }, 'px'),
  ...named('shadow-*', { hairline: '0 0 0 1px', sm: '0 1px 3px', md: '0 4px 8px', lg: '0 10px 20px' }, ' #0000001a'),
]);
