import type { ProfileId } from '@mcp-inspect/apps';
import type { Answer } from '@mcp-inspect/protocol';
import type { LiveSession } from '../sessions/live-session.ts';
import type { BridgeMessage, OpenedApp } from './app-contract.ts';

interface AppViews {
  open(input: { row: number; profile: ProfileId; pageOrigin: string }): Promise<OpenedApp>;
  find(view: number): { record(messages: BridgeMessage[], dropped?: number): void } | undefined;
  request(view: number, request: { id?: string; method: string; params?: string }): Promise<Answer>;
  close(view: number): void;
}

export function appViewsOf(_session: LiveSession): AppViews {
  throw new Error('Views cannot be opened yet.');
}
