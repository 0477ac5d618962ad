import { verbatim } from '@mcp-inspect/i18n';
import { isObject } from '@mcp-inspect/json';

const CODED_FIELD = /^(message|advice|reason|text)Coded$/;

/**
 * Removes the code of each message that masking changed, so that readers show the masked English.
 * A secret is often recognized by the words around it, and a parameter holds the secret without those words.
 */
export function dropCodesOfMasked<Value>(original: unknown, masked: Value): Value {
  if (Array.isArray(original) && Array.isArray(masked)) {
    return masked.map((item, index) => dropCodesOfMasked(original[index], item)) as Value;
  }
  if (!isObject(original) || !isObject(masked)) return masked;
  if (typeof masked.english === 'string' && masked.english !== original.english)
    return verbatim(masked.english) as Value;
  const kept = Object.entries(masked).flatMap(([name, value]) => {
    const englishField = CODED_FIELD.exec(name)?.[1];
    if (englishField && masked[englishField] !== original[englishField]) return [];
    return [[name, dropCodesOfMasked(original[name], value)]];
  });
  return Object.fromEntries(kept) as Value;
}
