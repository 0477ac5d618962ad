export { Breakpoints } from './breakpoints/breakpoints.ts';
export { ControlClient } from './control/control-client.ts';
export { type ControlAddress, ControlServer } from './control/control-server.ts';
export { HttpTap } from './http/http-tap.ts';
export { OpenRequests } from './open-requests.ts';
export type { Exit } from './stdio/server-process.ts';
export { StdioTap } from './stdio/stdio-tap.ts';
export { TapSession } from './tap-session.ts';
