import { pipeline, type Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { HttpFailure } from './http-failure.ts';

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';

// As in browsers, a body may end unfinished: an empty one does, and so does a stream that is cut.
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** A body without its `Content-Encoding`, chunk by chunk, so that events are not held back. */
export async function* decoded(body: Readable, contentEncoding = ''): AsyncGenerator<Buffer> {
  const codings = (contentEncoding.toLowerCase().match(/[^\s,]+/g) ?? []).filter((each) => each !== 'identity');
  const decoders = codings.reverse().flatMap((coding) => DECODERS.get(coding)?.() ?? []);
  const refuse = (why: string) =>
    new HttpFailure({ kind: 'refused', message: `The reply has Content-Encoding: ${contentEncoding}, but ${why}.` });
  try {
    if (decoders.length < codings.length) throw refuse(`we asked only for ${ACCEPTED_ENCODINGS}`);
    if (decoders.length > 0) pipeline([body, ...decoders], () => {});
    yield* decoders.at(-1) ?? body;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw /^(Z_|ERR__ERROR)/.test(code) ? refuse(`its body is not so encoded (${message})`) : error;
  } finally {
    if (!body.readableEnded) body.destroy();
  }
}
