// Schemas that several operations share.

import type { Target } from '@mcp-inspect/protocol';
import { LIST_KINDS } from '@mcp-inspect/protocol';
import * as v from 'valibot';

export const text = v.string();
export const optionalText = v.optional(text);
export const flag = v.boolean();
export const optionalFlag = v.optional(flag);
export const wholeNumberIn = (min: number, max: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
export const wholeNumber = wholeNumberIn(0, Number.MAX_SAFE_INTEGER);
export const optionalNumber = v.optional(wholeNumber);
export const listKind = v.picklist(LIST_KINDS);
export const textPairs = v.array(v.tuple([text, text]));
export const textMap = v.record(text, text);

const hostTimeout = v.optional(wholeNumberIn(1, 2 ** 31 - 1));
const anyTarget = {
  name: optionalText,
  protocol: optionalText,
  timeoutMs: v.optional(v.number()),
  startTimeoutMs: hostTimeout,
  toolTimeoutMs: hostTimeout,
};

const commandTarget = v.looseObject({
  ...anyTarget,
  command: text,
  args: v.array(text),
  env: textMap,
  cwd: optionalText,
  desktop: optionalFlag,
  overHttp: optionalFlag,
});

const urlTarget = v.looseObject({
  ...anyTarget,
  url: text,
  headers: textPairs,
  transport: v.optional(v.picklist(['http', 'sse'])),
  ca: optionalText,
  insecure: optionalFlag,
  oauth: v.optional(
    v.looseObject({
      clientId: optionalText,
      clientSecret: optionalText,
      clientKey: optionalText,
      clientCredentials: optionalFlag,
      clientMetadataUrl: optionalText,
      scope: optionalText,
      callbackPort: optionalNumber,
    }),
  ),
});

/** Avoids `v.union`, because its error would not say which member is invalid. */
export const target: v.GenericSchema<unknown, Target> = v.lazy((given) =>
  Object.hasOwn(Object(given), 'url') ? urlTarget : commandTarget,
);
