import { constants, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isFile } from '../stdio/find-command.ts';

const MAX_SOURCE_BYTES = 5_000_000;

export const withParents = (folder: string): string[] => [folder, dirname(folder), dirname(dirname(folder))];

export function readSource(file: string | undefined): string | undefined {
  if (!file || /\.exe$/i.test(file) || !isFile(file, constants.R_OK)) return undefined;
  return statSync(file).size > MAX_SOURCE_BYTES ? undefined : readFileSync(file, 'utf8');
}

/** The names of a folder's entries. Returns an empty list if the folder cannot be read. */
export function listFolder(folder: string | undefined): string[] {
  try {
    return folder ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}
