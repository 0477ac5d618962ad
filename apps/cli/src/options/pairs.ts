import type { ArgumentPair } from '@mcp-inspect/inspector/commands/request-operations';
import { requireJson, splitPair } from './input.ts';

export function readPairs(words: string[]): ArgumentPair[] {
  return words.map((word) => {
    const [key, text] = splitPair(word, '=', 'arguments as key=text or key:=json, and the server after --');
    return key.endsWith(':')
      ? { key: key.slice(0, -1), json: requireJson(`The value of ${key}=`, text) }
      : { key, text };
  });
}
