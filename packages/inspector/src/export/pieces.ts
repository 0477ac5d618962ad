import { setImmediate as nextTurn } from 'node:timers/promises';

/** A larger string would be slower to allocate. */
const PIECE_LENGTH = 100_000;

/** Joins many short texts into a few long ones, and lets sessions and pages go on between them. */
export async function* inPieces(parts: Iterable<string>): AsyncGenerator<string> {
  let piece = '';
  for (const part of parts) {
    piece += part;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
    await nextTurn();
  }
  yield piece;
}
