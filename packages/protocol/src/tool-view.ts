// What a tool says about itself under the MCP Apps extension. Each function takes the tool's parsed definition.
import { asObject, asString, type PlainObject } from '@mcp-inspect/json';

export const APPS_EXTENSION = 'io.modelcontextprotocol/ui';
export const APP_MIME_TYPE = 'text/html;profile=mcp-app';

/** The URI of the tool's view, from the current key or the deprecated one. */
export function viewUriOf(tool: PlainObject): string | undefined {
  const meta = asObject(tool._meta);
  return asString(asObject(meta.ui).resourceUri) ?? asString(meta['ui/resourceUri']);
}

/** A `visibility` that is no list names nobody, so that a mistake never widens access. */
function isVisibleTo(who: 'model' | 'app', tool: PlainObject): boolean {
  const visibility = asObject(asObject(tool._meta).ui).visibility ?? [who];
  return Array.isArray(visibility) && visibility.includes(who);
}

/** Hosts give a model only these tools. */
export const isForModel = (tool: PlainObject): boolean => isVisibleTo('model', tool);

/** A view may call only these tools. */
export const isForApp = (tool: PlainObject): boolean => isVisibleTo('app', tool);
