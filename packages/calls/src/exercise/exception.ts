import { clip } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { firstLineOf, mainError, type Stack } from '@mcp-inspect/trace';
import { UNHANDLED_EXCEPTION } from '../refusal.ts';
import { type Reply, textsOf } from '../reply.ts';
import { type Thrown, thrownIn } from '../server-output.ts';

export interface UnhandledException extends Thrown {
  /** `wording` is a guess from the reply, since no stack trace shows that the error left the handler. */
  evidence: 'stack' | 'wording';
}

/** Errors that a handler or its SDK raises on purpose, to refuse a call. */
const REFUSAL = /^(?:\S+: )?(?:[\w.]+\.)?(?:Tool|Mcp|MCP|Protocol|Validation|Zod)Error\b/;
/** The bare text is all that Python's `mcp` 2 tells a client about an exception. */
const MORE_WORDING =
  /^Error executing tool [^\s:]+$|(?:division|modulo) by zero|near ".*": syntax error|unrecognized token:|syntax error at or near|error in your SQL syntax|unterminated quoted string/;

const SDK_PREFIX = /^(?:MCP error -?\d+: |Error (?:executing|calling) tool \S+: )+/;

/** Python's `mcp` 2 says when it did not expect an error, such as pydantic's in the tool's own code. */
const isRefusal = (stack: Stack) =>
  REFUSAL.test(firstLineOf(mainError(stack))) && !stack.errors[0]?.message.includes('UnexpectedToolError');

/** Whether the error left the handler. A handler may also catch it, print it, and reply with its own words. */
function leftHandler(stack: Stack, replyText: string): boolean {
  const error = firstLineOf(mainError(stack));
  // A Python traceback starts in the function that caught the error.
  if (stack.language === 'python' && stack.errors[0]?.frames.at(-1)?.isOwn === false) return true;
  if (stack.language === 'go' || stack.language === 'rust') return true;
  const message = error.replace(/^.*?(?:Error|Exception)(?: \[\w+\])?: /, '');
  // An SDK adds only its own few words. With any others, the handler wrote the reply.
  return message !== '' && replyText.replace(SDK_PREFIX, '').startsWith(message);
}

/** The exception behind an error reply, if there was one. `stack` is the last one printed during the call. */
export function findUnhandledException(reply: Reply, stack: Stack | undefined): UnhandledException | undefined {
  if (reply.status !== 'error' && reply.status !== 'tool error') return undefined;
  const text = maskGivenSecrets(clip(textsOf(reply).join('\n'), 10_000));
  if (stack && isRefusal(stack)) return undefined;
  if (stack && leftHandler(stack, text)) return { ...thrownIn(stack, maskGivenSecrets), evidence: 'stack' };
  const isGuessed = UNHANDLED_EXCEPTION.test(text) || MORE_WORDING.test(text);
  return isGuessed ? { error: clip(text, 1000), evidence: 'wording' } : undefined;
}
