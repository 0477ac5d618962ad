// Fetches a body of any size in pieces, so that the socket and the page stay responsive.
import type { EntryRef } from '@mcp-inspect/trace';
import { base64Blob, textBlob } from '../../data/blobs.ts';
import type { SessionCall } from '../../data/session.ts';

/** A multiple of 4, so that each piece of base64 can be decoded separately. */
const PIECE_LENGTH = 500_000;

async function* piecesOf(fetchPiece: (range: { offset: number; length: number }) => Promise<string>) {
  for (let offset = 0; ; ) {
    const piece = await fetchPiece({ offset, length: PIECE_LENGTH });
    if (piece.length < PIECE_LENGTH) {
      yield piece;
      return;
    }
    // Half a surrogate pair cannot be encoded, so leave that half for the next piece.
    const complete = /[\ud800-\udbff]/.test(piece.slice(-1)) ? piece.slice(0, -1) : piece;
    offset += complete.length;
    yield complete;
  }
}

export async function fetchBodyText(call: SessionCall, { seq, member }: EntryRef): Promise<string> {
  let text = '';
  for await (const piece of piecesOf((range) => call('bodyPiece', { seq, member, ...range }))) text += piece;
  return text;
}

export async function fetchBodyBlob(call: SessionCall, { seq, member }: EntryRef, asBytes: boolean): Promise<Blob> {
  const parts: Blob[] = [];
  const pieces = piecesOf((range) =>
    asBytes ? call('bytePiece', { seq, ...range }) : call('bodyPiece', { seq, member, ...range }),
  );
  for await (const piece of pieces) parts.push(asBytes ? base64Blob(piece) : textBlob(piece));
  return new Blob(parts, { type: 'application/octet-stream' });
}
