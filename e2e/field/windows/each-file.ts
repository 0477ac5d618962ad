import { afterAll, expect, vi } from 'vitest';
import { installServers } from './servers.ts';
import { Windows } from './wine.ts';

/** A Windows with the servers in its project, which ends after the file's tests. */
export function windowsForFile(): Windows {
  // Wine starts a process slowly, and a chain of shims is many.
  vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });
  const windows = new Windows();
  installServers(windows);
  afterAll(() => windows.stop());
  return windows;
}

/** What the faulty server's `environment` tool reported: its argv, env and cwd. */
export function reportOf({ code, stdout, stderr }: { code: number; stdout: string; stderr: string }) {
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
