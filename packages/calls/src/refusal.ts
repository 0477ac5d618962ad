import { clip, sliceAt } from '@mcp-inspect/json';
import { INTERNAL_ERROR } from '@mcp-inspect/protocol';
import { type Reply, textsOf } from './reply.ts';

const NO_REASON = /^\W*(error executing tool \S+|(unknown |internal |server )*error|failed|something went wrong)?\W*$/i;
/** What Python and JavaScript print when a handler fails on a value that it did not validate. */
export const UNHANDLED_EXCEPTION =
  /Traceback \(most|\b(Type|Key|Index|Attribute|Reference)Error\b|Cannot read propert|is not (a function|iterable|defined)|object (has no attribute|is not)|index out of range|unsupported operand|division by zero|cannot fit 'int'|^\s+at .+:\d+:\d+/m;
const ABOUT_INPUT = /valid|requir|must|expect|missing|argument|param|参数|必须|无效/i;

/** Whether the reply is a tool error or JSON-RPC error that gives a reason. This is a guess from its wording. */
export function isClearRefusal(reply: Reply): boolean {
  if (reply.problem || (reply.status !== 'error' && reply.status !== 'tool error')) return false;
  const text = clip(textsOf(reply).join('\n'), 10_000);
  if (NO_REASON.test(text) || UNHANDLED_EXCEPTION.test(text)) return false;
  return (
    reply.status !== 'error' || sliceAt(reply.value, ['code']) !== String(INTERNAL_ERROR) || ABOUT_INPUT.test(text)
  );
}
