import type { JsonPath } from '@mcp-inspect/json/path';

export interface Violation {
  path: JsonPath;
  message: string;
  /** The check itself failed, so nothing is known about the value. */
  unchecked?: true;
}

export const unchecked = (why: string): Violation[] => [{ path: [], message: `Not checked: ${why}`, unchecked: true }];
