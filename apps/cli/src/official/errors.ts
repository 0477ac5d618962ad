import type { Failure } from '@mcp-inspect/protocol';
import { CommandError, EXIT } from '../exit.ts';

/** An error with the official Inspector's `code` and exit code. Any other CommandError gets the code "error". */
export class OfficialError extends CommandError {
  constructor(
    readonly code: string,
    message: string,
    exitCode: number,
    readonly status?: number,
  ) {
    super(message, exitCode);
  }
}

export function errorOfFailure({ kind, message, status }: Failure, isConnecting = false): OfficialError {
  if (kind === 'auth') return new OfficialError('auth_required', message, EXIT.auth, status);
  const isUnreachable = kind === 'network' || (kind === 'timeout' && isConnecting);
  if (isUnreachable) return new OfficialError('unreachable', message, EXIT.connection, status);
  return new OfficialError('error', message, EXIT.usage, status);
}
