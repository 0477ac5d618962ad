import { call } from '../backend/backend.ts';
import { showSession } from '../shell/route.ts';
import { toast } from '../ui/toasts.tsx';

const PIECE_BYTES = 2_000_000;

function toBase64(piece: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(piece);
  });
}

/** Sends a trace from the user's disk to the proxy, and shows it. */
export async function openFile(file: File): Promise<void> {
  const pieceAt = (offset: number) => toBase64(file.slice(offset, offset + PIECE_BYTES));
  try {
    const { upload } = await call('uploadPiece', { base64: await pieceAt(0) });
    for (let offset = PIECE_BYTES; offset < file.size; offset += PIECE_BYTES) {
      toast(`Opening ${file.name}… ${Math.floor((100 * offset) / file.size)}%`);
      await call('uploadPiece', { upload, base64: await pieceAt(offset) });
    }
    showSession((await call('openUpload', { upload })).session);
    toast(`Opened ${file.name}`);
  } catch (error) {
    toast(`Cannot open ${file.name}: ${(error as Error).message}`, { failed: true });
  }
}
