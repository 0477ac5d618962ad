import { withMember } from '@mcp-inspect/json/compose';
import { requireJson, splitPair } from './input.ts';

/** `key=text` still needs a type; `key:=json` has one. */
export type Pair = { key: string; text: string; json?: undefined } | { key: string; json: string };

export function readPairs(words: string[]): Pair[] {
  return words.map((word) => {
    const [key, text] = splitPair(word, '=', 'arguments as key=text or key:=json, and the server after --');
    return key.endsWith(':')
      ? { key: key.slice(0, -1), json: requireJson(`The value of ${key}=`, text) }
      : { key, text };
  });
}

/** Sets the pairs in an object's text. */
export function withPairs(object: string, pairs: Pair[], toJson: (key: string, text: string) => string): string {
  return pairs.reduce((text, pair) => withMember(text, pair.key, pair.json ?? toJson(pair.key, pair.text)), object);
}
