import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser.mjs';

const QUIET_NETWORK = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

const DISABLED_FEATURES = [
  // For every test's window, Chrome would load its address bar's popups and start a spare process.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  // Chrome reads only the last --disable-features, so the rest repeats Playwright's own list.
  'AimEnabled,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,MediaRouter,LensOverlay',
  'HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding',
  'SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin',
];

export default defineConfig({
  projects: [
    { name: 'page', testDir: 'e2e/page' },
    { name: 'interop', testDir: 'e2e/interop' },
    { name: 'field', testDir: 'e2e/field' },
  ],
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/global-setup.ts',
  fullyParallel: true,
  // The default, half the cores, is one worker on a small machine.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Every test starts real processes, which a busy machine delays.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findBrowser(),
      args: ['--disable-gpu', `--disable-features=${DISABLED_FEATURES.join(',')}`, ...QUIET_NETWORK],
    },
  },
});
