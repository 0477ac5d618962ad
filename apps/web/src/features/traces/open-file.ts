import { errorText } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { call } from '../../data/backend.ts';
import { showSession } from '../../data/route.ts';
import { base64Of } from '../../ui/read-blob.ts';
import { toast } from '../../ui/toasts.tsx';

const PIECE_BYTES = 2_000_000;

/** Sends a trace from the user's disk to the proxy, and shows it. */
export async function openFile(file: File): Promise<void> {
  const { name } = file;
  const pieceAt = (offset: number) => base64Of(file.slice(offset, offset + PIECE_BYTES));
  try {
    const { upload } = await call('uploadPiece', { base64: await pieceAt(0) });
    for (let offset = PIECE_BYTES; offset < file.size; offset += PIECE_BYTES) {
      toast(t('Opening {name}… {percent}%', { name, percent: Math.floor((100 * offset) / file.size) }));
      await call('uploadPiece', { upload, base64: await pieceAt(offset) });
    }
    showSession((await call('openUpload', { upload })).session);
    toast(t('Opened {name}', { name }));
  } catch (error) {
    toast(t('Cannot open {name}: {reason}', { name, reason: errorText(error) }), { failed: true });
  }
}
