import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser.mjs';

const QUIET_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

export default defineConfig({
  projects: [
    { name: 'page', testDir: 'e2e/page' },
    { name: 'interop', testDir: 'e2e/interop' },
  ],
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/global-setup.ts',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Every test starts real processes, which a busy machine delays.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser(), args: ['--disable-gpu', ...QUIET_NETWORK] },
  },
});
