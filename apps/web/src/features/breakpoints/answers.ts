import { indent, objectText, sliceAt } from '@mcp-inspect/json';
import { META } from '@mcp-inspect/protocol';

const RESULTS: Record<string, object> = {
  'tools/call': { content: [{ type: 'text', text: '' }] },
  'tools/list': { tools: [] },
  'resources/list': { resources: [] },
  'resources/templates/list': { resourceTemplates: [] },
  'resources/read': { contents: [] },
  'prompts/list': { prompts: [] },
  'prompts/get': { messages: [] },
  'roots/list': { roots: [] },
  'elicitation/create': { action: 'decline' },
  'sampling/createMessage': { role: 'assistant', model: 'by-hand', content: { type: 'text', text: '' } },
};
const CACHEABLE = /\/list$|^resources\/read$/;

const replyTo = (request: string, members: Record<string, string>) =>
  indent(objectText({ jsonrpc: '"2.0"', id: sliceAt(request, ['id']), ...members }));

/** The smallest result that is valid in the request's protocol revision, for the user to fill in. */
export function resultDraft(request: string, method = ''): string {
  const isModern = sliceAt(request, ['params', '_meta', META.protocolVersion]) !== undefined;
  const caching = CACHEABLE.test(method) && { ttlMs: 0, cacheScope: 'private' };
  const result = Object.hasOwn(RESULTS, method) ? RESULTS[method] : {};
  return replyTo(request, {
    result: JSON.stringify({ ...(isModern && { resultType: 'complete', ...caching }), ...result }),
  });
}

export const errorDraft = (request: string): string =>
  replyTo(request, { error: '{"code":-32603,"message":"Internal error"}' });
