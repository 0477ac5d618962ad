/** Some characters that are not ASCII. Four are enough to recognize garbled text, and keep the search fast. */
const SAMPLE = /\P{ASCII}{1,4}/u;

/** Encodings that servers often assume: the defaults of Java servlets and of Chinese Windows. */
const WRONG_DECODERS = {
  'ISO-8859-1': (bytes: Buffer) => bytes.toString('latin1'),
  // GBK reads bytes in pairs. `stream` drops an odd last byte, which the server pairs with the text that follows.
  GBK: (bytes: Buffer) => new TextDecoder('gbk').decode(bytes, { stream: true }),
};

/** Finds request text that comes back garbled in the reply, because the server decoded UTF-8 as another encoding. */
export function findMisreadText(request: string, reply: string) {
  const sent = SAMPLE.exec(request)?.[0];
  if (!sent || reply.includes(sent)) return undefined;
  for (const [encoding, decode] of Object.entries(WRONG_DECODERS)) {
    const garbled = decode(Buffer.from(sent));
    // One character could be there by chance.
    if (garbled.length > 1 && reply.includes(garbled) && !request.includes(garbled)) return { sent, encoding };
  }
  return undefined;
}
