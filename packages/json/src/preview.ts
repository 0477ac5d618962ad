import { eachItem, eachMember, typeOf } from './slices.ts';
import { clip } from './text.ts';

const MAX_VALUE_LENGTH = 40;

function previewPart(text: string): string {
  const type = typeOf(text);
  if (type === 'object' || type === 'array') {
    const isEmpty = /^.\s*.$/.test(text);
    return `${text[0]}${isEmpty ? '' : '…'}${text.at(-1)}`;
  }
  if (type !== 'string') return clip(text, MAX_VALUE_LENGTH);
  const value: string = JSON.parse(text);
  return JSON.stringify(clip(value, MAX_VALUE_LENGTH));
}

/** The start of an object or array on one line, such as `{id: 1, tags: […], …}`. Numbers stay as they were written. */
export function preview(text: string, length = 120): string {
  const isArray = typeOf(text) === 'array';
  let shown = '';
  for (const part of isArray ? eachItem(text) : eachMember(text)) {
    if (shown.length >= length) {
      shown += ', …';
      break;
    }
    const [label, value] =
      typeof part === 'string' ? ['', part] : [`${clip(part[0], MAX_VALUE_LENGTH) || '""'}: `, part[1]];
    shown += `${shown && ', '}${label}${previewPart(value)}`;
  }
  return isArray ? `[${shown}]` : `{${shown}}`;
}
