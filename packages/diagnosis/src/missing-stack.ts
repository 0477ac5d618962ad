import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { ConnectionState } from '@mcp-inspect/trace';
import { LANGUAGES, languageOf } from './causes/languages.ts';

export interface StackAdvice {
  text: Translatable;
  code?: string;
}

const PYTHON: StackAdvice = {
  text: msg(
    'stack.missing.python',
    'If your code raised an exception, the SDK may have caught it. `mcp` 1.x sends only its message, and prints nothing. `mcp` 2 and `fastmcp` print a traceback, except for a `ToolError`. To get one, log the exception in your function:',
  ),
  code: 'import logging\n\ntry:\n    ...  # your code\nexcept Exception:\n    logging.exception("The tool failed")\n    raise',
};
const NODE: StackAdvice = {
  text: msg(
    'stack.missing.node',
    'If your code threw an error, the SDK may have caught it. The TypeScript SDK sends only its message, and prints nothing. To get a stack trace, print the error in your handler:',
  ),
  code: 'try {\n  // your code\n} catch (error) {\n  console.error(error);\n  throw error;\n}',
};
const OTHER = msg(
  'stack.missing.other',
  'If your code threw an error, the SDK may have caught it. Catch the error in your handler, print its stack trace to stderr, and throw it again.',
);
const REMOTE = msg(
  'stack.missing.remote',
  'mcp-inspect did not start this server, so it cannot see what the server prints. Look in the terminal or the log of the server.',
);

/** How to get a stack trace from a server whose call failed without one. */
export function missingStackAdvice({ attempt }: ConnectionState): StackAdvice {
  if (!attempt.start) return { text: REMOTE };
  const language = languageOf(attempt);
  return language === LANGUAGES.python ? PYTHON : language === LANGUAGES.node ? NODE : { text: OTHER };
}
