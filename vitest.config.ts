import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[]) => ({ extends: true as const, test: { name, include } });

export default defineConfig({
  test: {
    projects: [
      project('unit', ['{apps,packages,examples}/**/*.test.{ts,tsx}']),
      project('contract', ['e2e/contract/*.test.ts']),
      project('cli', ['e2e/{cli,support}/**/*.test.ts']),
      project('interop', ['e2e/interop/**/*.test.ts']),
      project('field', ['e2e/field/**/*.test.ts']),
    ],
    globalSetup: 'e2e/support/global-setup.ts',
    setupFiles: process.platform === 'win32' ? ['e2e/support/windows-setup.ts'] : [],
    // The default is one worker on two cores, which then idle while a test waits for a process or a timeout.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Most tests start real processes, which a busy machine delays.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
