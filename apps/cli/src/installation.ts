import { fileURLToPath } from 'node:url';
import { version } from '../../../package.json';

export const VERSION: string = version;

/** A file of the built package. The bundle's chunks all stand in `dist/` itself. */
export const distPath = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
