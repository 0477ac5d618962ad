import { MODEL_FORMATS } from '@mcp-inspect/model';
import * as v from 'valibot';
import { text } from '../operations/inputs.ts';

const upTo = (length: number) => v.pipe(text, v.maxLength(length));

/** A choice without its model's name: where requests go. */
export const modelEndpoint = v.object({
  provider: v.optional(upTo(100)),
  url: v.optional(upTo(2000)),
  api: v.optional(v.picklist(MODEL_FORMATS)),
});

export const modelChoice = v.object({
  ...modelEndpoint.entries,
  model: v.pipe(upTo(500), v.nonEmpty()),
  extraBody: v.optional(upTo(100_000)),
});
