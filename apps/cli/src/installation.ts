import { fileURLToPath } from 'node:url';
import { version } from '../../../package.json';

export const VERSION: string = version;

/** The path of a file in the built package. This works because every bundle chunk is directly in `dist/`. */
export const distPath = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
