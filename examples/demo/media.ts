import { crc32, deflateSync } from 'node:zlib';
import { openTasks, priority } from './board.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const PALETTE = Buffer.from(['f8fafc', '94a3b8', '3b82f6', 'f59e0b', 'ef4444'].join(''), 'hex');
const [WIDTH, HEIGHT, MARGIN] = [400, 200, 16];

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function pngChunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

/** A PNG, as base64, with one bar for the open tasks of each priority. */
export function priorityChart(): string {
  const counts = priority.options.map((level) => openTasks().filter((task) => task.priority === level).length);
  const unit = (HEIGHT - 2 * MARGIN) / Math.max(1, ...counts);
  const slot = (WIDTH - MARGIN) / counts.length;
  const stride = WIDTH + 1; // Each row starts with a filter byte.
  const pixels = Buffer.alloc(stride * HEIGHT);
  counts.forEach((count, bar) => {
    for (let y = HEIGHT - MARGIN - Math.round(count * unit); y <= HEIGHT - MARGIN; y++) {
      const left = y * stride + 1 + bar * slot;
      pixels.fill(bar + 1, left + MARGIN, left + slot);
    }
  });
  const eightBitPalette = Buffer.from([8, 3, 0, 0, 0]);
  return Buffer.concat([
    PNG_SIGNATURE,
    pngChunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), eightBitPalette])),
    pngChunk('PLTE', PALETTE),
    pngChunk('IDAT', deflateSync(pixels)),
    pngChunk('IEND', Buffer.alloc(0)),
  ]).toString('base64');
}

const SAMPLE_RATE = 8000;
const NOTE_SAMPLES = 2400;

/** An 8-bit mono WAV, as base64, that plays each frequency in turn. */
export function chime(frequencies: number[]): string {
  const samples = Uint8Array.from({ length: frequencies.length * NOTE_SAMPLES }, (_, index) => {
    const hertz = frequencies[Math.floor(index / NOTE_SAMPLES)] ?? 0;
    const seconds = (index % NOTE_SAMPLES) / SAMPLE_RATE;
    return 128 + 60 * Math.exp(-9 * seconds) * Math.sin(2 * Math.PI * hertz * seconds);
  });
  const header = Buffer.alloc(44);
  header.write('RIFF');
  header.writeUInt32LE(36 + samples.length, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16); // Length of the format block
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // Channels
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE, 28); // Bytes per second
  header.writeUInt16LE(1, 32); // Bytes per sample
  header.writeUInt16LE(8, 34); // Bits per sample
  header.write('data', 36);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]).toString('base64');
}
