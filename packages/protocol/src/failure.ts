import { type Coded, fromCoded, type Translatable, toCoded } from '@mcp-inspect/i18n/translatable';

export type FailureKind =
  'spawn' | 'exited' | 'network' | 'http' | 'auth' | 'timeout' | 'cancelled' | 'version' | 'refused' | 'limit';

/** Why a call or a connection ended without a reply. Traces store it, so its fields are a stored format. */
export interface Failure {
  kind: FailureKind;
  /** In English, for any reader of the trace. Show `failureText`, which can be translated. */
  message: string;
  messageCoded?: Coded;
  /** The end of the message, where that says what to do. */
  advice?: string;
  adviceCoded?: Coded;
  /** The system's code, such as ENOENT or ECONNREFUSED. */
  code?: string;
  status?: number;
  /** The last lines that the server wrote to stderr. */
  stderr?: string[];
}

export function createFailure(
  kind: FailureKind,
  text: Translatable,
  details?: Pick<Failure, 'code' | 'status' | 'stderr'>,
): Failure {
  return { kind, message: text.english, messageCoded: toCoded(text), ...details };
}

export const failureText = ({ message, messageCoded }: Failure): Translatable => fromCoded(message, messageCoded);
