import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { Detail } from './diagnosis.ts';

export const FOLDER_LABEL = msg('diagnosis.detail.folder', 'Folder');
export const LAST_OUTPUT_LABEL = msg('diagnosis.detail.last-output', 'Last output');

/** Leaves out details that have no value. A string value is text from the server or the system. */
export function listDetails(...details: [label: Translatable, value: Translatable | string | undefined][]): Detail[] {
  return details.flatMap(([label, value]): Detail[] =>
    value ? [[label, typeof value === 'string' ? verbatim(value) : value]] : [],
  );
}
