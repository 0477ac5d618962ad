import { type Coded, fromCoded, SENTENCES, sentences, type Translatable, toCoded } from '@mcp-inspect/i18n';

export type FailureKind =
  'spawn' | 'exited' | 'network' | 'http' | 'auth' | 'timeout' | 'cancelled' | 'version' | 'refused' | 'limit';

/** Why a call or a connection ended without a reply. Traces store it, so its fields are a stored format. */
export interface Failure {
  kind: FailureKind;
  /** In English, for any reader of the trace. Show `failureText`, which can be translated. */
  message: string;
  messageCoded?: Coded;
  /** What to do about it. The message ends with the same text. */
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
  cause: Translatable,
  { advice, ...details }: Pick<Failure, 'code' | 'status' | 'stderr'> & { advice?: Translatable } = {},
): Failure {
  const text = sentences(cause, advice);
  const adviceFields = advice && { advice: advice.english, adviceCoded: toCoded(advice) };
  return { kind, message: text.english, messageCoded: toCoded(text), ...adviceFields, ...details };
}

/** The whole message: the cause, then any advice. It also reads an `http-error` event, which has the same two fields. */
export const failureText = ({ message, messageCoded }: Pick<Failure, 'message' | 'messageCoded'>): Translatable =>
  fromCoded(message, messageCoded);

/** It also reads an `auth` event, which has the same two fields. */
export const failureAdvice = ({
  advice,
  adviceCoded,
}: Pick<Failure, 'advice' | 'adviceCoded'>): Translatable | undefined =>
  advice ? fromCoded(advice, adviceCoded) : undefined;

/** The message without its advice. */
export function failureCause(failure: Failure): Translatable {
  const { message, advice } = failure;
  const text = failureText(failure);
  if (!advice) return text;
  const parts = text.code === SENTENCES ? text.params?.parts : undefined;
  if (Array.isArray(parts) && parts[0]?.english) return parts[0];
  // A trace without codes has only the joined text. The format says that it ends with the advice.
  return fromCoded(message.endsWith(` ${advice}`) ? message.slice(0, -advice.length - 1) : message, undefined);
}

/** A copy of the failure with another cause. Its advice and details stay. */
export function withCause(failure: Failure, cause: Translatable): Failure {
  return { ...failure, ...createFailure(failure.kind, cause, { advice: failureAdvice(failure) }) };
}
