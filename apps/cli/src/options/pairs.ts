import { withMember } from '@mcp-inspect/json/compose';
import { requireJson, splitPair } from './input.ts';

/** `key=text` still needs a type; `key:=json` has one. */
export type Pair = { key: string; text: string; json?: undefined } | { key: string; json: string };

export async function readPairs(words: string[]): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (const word of words) {
    const [key, text] = splitPair(word, '=', 'arguments as key=text or key:=json, and the server after --');
    if (key.endsWith(':')) pairs.push({ key: key.slice(0, -1), json: await requireJson(`The value of ${key}=`, text) });
    else pairs.push({ key, text });
  }
  return pairs;
}

/** Sets the pairs in an object's text. */
export function withPairs(object: string, pairs: Pair[], toJson: (key: string, text: string) => string): string {
  return pairs.reduce((text, pair) => withMember(text, pair.key, pair.json ?? toJson(pair.key, pair.text)), object);
}
