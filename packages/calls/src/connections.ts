// A saved call with `"session": "second"` is sent on another connection to the same target.
import { msg, type Translatable } from '@mcp-inspect/i18n';

/** The name of the connection that a call uses unless it names another. */
export const FIRST_CONNECTION = 'first';
export const MAX_OTHER_CONNECTIONS = 4;

/** Says what a call on another connection can show, which depends on whether we start the server. */
export const describeOtherConnection = (name: string, isProcess: boolean): Translatable =>
  isProcess
    ? msg(
        'run.other-process',
        'Over stdio, the connection “{name}” is another process of the server. It shares files and databases with the first, but no memory. To test state that is kept in memory, run the server over HTTP.',
        { name },
      )
    : msg(
        'run.other-http-connection',
        'Over HTTP, the connection “{name}” is another client of the same running server, with the same headers and sign-in. It shows state that leaks between clients, not between users.',
        { name },
      );
