import { withMember } from '@mcp-inspect/json';

/** A server's result as a view gets it. `resultType` belongs to 2026-07-28 on the wire, and is no part of the bridge. */
export const resultForView = (result: string): string => withMember(result, 'resultType', undefined);
