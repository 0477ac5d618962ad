// A model's stream carries text a few characters at a time, so a secret in it is seldom in one piece.
import { endOfToken } from '@mcp-inspect/json';
import { MASK } from '@mcp-inspect/protocol';

export interface Span {
  at: number;
  length: number;
}

/** The members that carry a piece of text, reasoning or arguments, in any of the four formats. */
const PIECE =
  /"(?:text|content|refusal|reasoning(?:_content|_text)?|thinking|summary|delta|arguments|partial_json)": ?"/g;

/** The pieces of a body joined, with their JSON escapes, and where each piece lies in the body. */
export function streamedText(body: string): { joined: string; pieces: Span[] } {
  const pieces: Span[] = [];
  const pattern = new RegExp(PIECE);
  while (pattern.test(body)) {
    const at = pattern.lastIndex;
    const end = endOfToken(body, at - 1);
    if (end - 1 > at) pieces.push({ at, length: end - 1 - at });
    pattern.lastIndex = Math.max(at, end);
  }
  return { joined: pieces.map(({ at, length }) => body.slice(at, at + length)).join(''), pieces };
}

/** Masks what `find` finds in the joined pieces of a body, which may itself come in several texts. */
export function maskStreamed(texts: readonly string[], find: (joined: string) => Span[]): string[] {
  const read = texts.map(streamedText);
  const secrets = find(read.map(({ joined }) => joined).join('')).sort((a, b) => a.at - b.at);
  let [offset, next] = [0, 0];
  return texts.map((text, index) => {
    let [masked, copied] = ['', 0];
    for (const { at, length } of read[index]?.pieces ?? []) {
      for (let secret = secrets[next]; secret && secret.at < offset + length; secret = secrets[++next]) {
        const from = Math.max(copied, at + Math.max(0, secret.at - offset));
        const end = secret.at + secret.length - offset;
        if (at + end > from) {
          masked += text.slice(copied, from) + (at + secret.at - offset === from ? MASK : '');
          copied = at + Math.min(end, length);
        }
        if (end > length) break;
      }
      offset += length;
    }
    return masked + text.slice(copied);
  });
}
