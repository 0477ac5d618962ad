import { pipeline, type Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Translatable } from '@mcp-inspect/i18n';
import { msg } from '@mcp-inspect/i18n';
import { createFailure } from '@mcp-inspect/protocol';
import { HttpFailure } from './http-failure.ts';

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';

// Like browsers, accept compressed data that ends early, as in an empty body or an interrupted stream.
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** Decompresses a body chunk by chunk, so that events are not delayed. */
export async function* decoded(body: Readable, contentEncoding = ''): AsyncGenerator<Buffer> {
  const codings = (contentEncoding.toLowerCase().match(/[^\s,]+/g) ?? []).filter((each) => each !== 'identity');
  const decoders = codings.reverse().flatMap((coding) => DECODERS.get(coding)?.() ?? []);
  const refuse = (text: Translatable) => new HttpFailure(createFailure('refused', text));
  try {
    if (decoders.length < codings.length) {
      throw refuse(
        msg(
          'http.unsupported-encoding',
          'The reply has Content-Encoding: {encoding}, but the request accepts only {accepted}.',
          { encoding: contentEncoding, accepted: ACCEPTED_ENCODINGS },
        ),
      );
    }
    if (decoders.length > 0) pipeline([body, ...decoders], () => {});
    yield* decoders.at(-1) ?? body;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (!/^(Z_|ERR__ERROR)/.test(code)) throw error;
    throw refuse(
      msg(
        'http.wrong-encoding',
        'The reply has Content-Encoding: {encoding}, but its body cannot be decoded that way ({error}).',
        { encoding: contentEncoding, error: message },
      ),
    );
  } finally {
    if (!body.readableEnded) body.destroy();
  }
}
