import { mainError, stackAt, throwingFrame } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import { readExcerpt, serverFolders } from './source-file.ts';

const MAX_FRAMES = 30;

export interface FrameSource {
  /** The file and line as the stack trace names them. */
  file: string;
  line: number;
  /** The file's real path. */
  path: string;
  firstLine: number;
  lines: string[];
  /** The file was saved after the server started, so other lines may have run. */
  isChanged: boolean;
}

/** The source around each of the server's own frames in a row's stack trace. */
export function stackSource({ view, client, header }: LiveSession, { row }: { row: number }): FrameSource[] {
  const stack = stackAt(view, { row })?.stack;
  const target = client.launcher?.target ?? client.target;
  if (!stack || !('command' in target)) return [];
  const { rows } = view.conversation;
  let processRow = row;
  while (processRow > 1 && rows.kind(processRow) !== 'process') processRow--;
  const startedAt = Date.parse(header.startedAt) + rows.start(processRow);
  const folders = serverFolders(target);
  const frames = new Set([throwingFrame(mainError(stack)), ...stack.errors.flatMap((error) => error.frames)]);
  return [...frames]
    .flatMap((frame) => (frame?.isOwn ? frame : []))
    .slice(0, MAX_FRAMES)
    .flatMap((frame) => {
      const excerpt = readExcerpt(folders, frame);
      if (!excerpt) return [];
      const { modifiedAt, ...shown } = excerpt;
      return { ...shown, file: frame.file ?? '', line: frame.line ?? 0, isChanged: modifiedAt > startedAt };
    });
}
