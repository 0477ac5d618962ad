import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages,examples}/**/*.test.ts', 'e2e/cli/**/*.test.ts'],
    // Most tests start real processes, which a busy machine delays.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
