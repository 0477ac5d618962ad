import { createHash } from 'node:crypto';
import type { CaseContent } from '@mcp-inspect/calls';
import { arrayText, itemsOf, membersOf, objectText, typeOf } from '@mcp-inspect/json';

/** The same text whatever the order of keys and the escapes in strings, since other programs rewrite both. */
function normalized(json: string): string {
  const type = typeOf(json);
  if (type === 'string') return JSON.stringify(JSON.parse(json));
  if (type === 'array') return arrayText(itemsOf(json).map(normalized));
  if (type !== 'object') return json;
  const members = membersOf(json).sort(([one], [other]) => (one < other ? -1 : Number(one > other)));
  return objectText(members.map(([key, value]) => [key, normalized(value)]));
}

/** Tells whether two cases ask and expect the same. It must stay stable, because baselines hold it. */
export function digestOf({ prompt, calls, never, answer }: CaseContent): string {
  const expected = calls?.map((call) => ({ tool: call.tool, arguments: call.arguments && normalized(call.arguments) }));
  return createHash('sha256')
    .update(JSON.stringify([prompt, expected, never, answer]))
    .digest('hex')
    .slice(0, 12);
}
