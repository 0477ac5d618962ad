import { parentPort } from 'node:worker_threads';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

/** Text is counted in chunks, because the tokenizer takes quadratic time in the length of a word. */
const CHUNKS = /.{1,2000}/gsu;
/** Counts special tokens such as `<|endoftext|>` as ordinary text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

const count = (text: string) => (text.match(CHUNKS) ?? []).reduce((sum, chunk) => sum + countTokens(chunk, AS_TEXT), 0);

parentPort?.on('message', (texts: string[]) => parentPort?.postMessage(texts.map(count)));
