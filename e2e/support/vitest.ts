import { expect, onTestFinished, vi } from 'vitest';

/** Stops a server when the test ends. */
export async function owned<Server extends { stop(): Promise<unknown> }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(async () => void (await server.stop()));
  return server;
}

/** Tries until `check` stops throwing. */
export const soon = <Value>(check: () => Value | Promise<Value>) => vi.waitFor(check, { timeout: 20_000 });

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000 });
