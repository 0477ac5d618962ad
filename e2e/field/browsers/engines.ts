// Starts Firefox or WebKitGTK in a window on a display of its own, behind a proxy that lets nothing out.
import { createRequire } from 'node:module';
import { freePort } from '../../support/events.ts';
import { installed } from '../../support/field.ts';
import { tempDir } from '../../support/index.ts';
import { startMock } from '../../support/mock-http.ts';
import { startProcess, whenReady } from '../../support/process.ts';
import { soon } from '../../support/vitest.ts';

const require = createRequire(installed('browsers/package.json'));
export const { Key, WebDriver } = require('selenium-webdriver');
// Selenium's `Builder` could run Selenium Manager, which downloads drivers and sends statistics.
const { Executor, HttpClient } = require('selenium-webdriver/http');

const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.update.enabled': false,
  'browser.topsites.contile.enabled': false,
  'browser.urlbar.quicksuggest.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
};

const LOOPBACK = ['127.0.0.1', 'localhost', '.localhost'];

export const ENGINES = {
  Firefox: {
    driver: (port: number) => [installed('geckodriver/bin/geckodriver'), '--host=127.0.0.1', `--port=${port}`],
    capabilities: (proxy: string, downloads: string) => ({
      proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy, noProxy: LOOPBACK },
      'moz:firefoxOptions': {
        binary: '/usr/bin/firefox-esr',
        prefs: {
          ...QUIET_FIREFOX,
          'browser.download.alwaysOpenPanel': false,
          'browser.download.dir': downloads,
          'browser.download.folderList': 2,
          // The driver's own setting keeps the input method out.
          'focusmanager.testmode': false,
        },
      },
    }),
  },
  WebKitGTK: {
    driver: (port: number) => ['WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`],
    // With WebDriver's `noProxy`, 2.50 crashes in about one start of ten, and its driver then waits for ever.
    capabilities: (proxy: string) => ({
      'webkitgtk:browserOptions': {
        args: ['--automation', `--proxy=http://${proxy}`, ...LOOPBACK.map((host) => `--ignore-host=${host}`)],
      },
    }),
  },
};

export type EngineName = keyof typeof ENGINES;

async function startDisplay() {
  const xvfb = startProcess(['Xvfb', '-displayfd', '1', '-screen', '0', '1600x1200x24', '-nolisten', 'tcp']);
  const [, number] = await whenReady(xvfb, 'stdout', /^(\d+)\n/);
  return { ...xvfb, name: `:${number}` };
}

/** Everything but loopback is sent here, refused and remembered. */
async function startProxy() {
  const proxy = await startMock((_, response) => response.writeHead(502).end());
  const asked: string[] = [];
  proxy.server.on('request', ({ url }) => asked.push(url));
  proxy.server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.destroy();
  });
  return { ...proxy, asked };
}

export async function startEngine(name: EngineName) {
  const [display, proxy] = await Promise.all([startDisplay(), startProxy()]);
  const port = await freePort();
  const address = `http://127.0.0.1:${port}`;
  const home = tempDir();
  const env = {
    DISPLAY: display.name,
    WAYLAND_DISPLAY: undefined,
    HOME: home,
    TMPDIR: home,
    XDG_RUNTIME_DIR: home,
    LANG: 'C.UTF-8',
    // No desktop services: no portals, keyring, accessibility bus or network monitor.
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    GTK_IM_MODULE: 'gtk-im-context-simple',
    // Firefox then connects to loopback only, and accepts the stand-in for `services.settings.server`.
    MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1',
    // There is no GPU, and its imitation is slow.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  const server = startProcess(ENGINES[name].driver(port), { env, cwd: home });
  async function stopServers() {
    // A browser that did not quit ends with its display, and so closes the driver's output.
    await Promise.all([display.stop(), server.stop(), proxy.stop()]);
  }
  try {
    await soon(() => fetch(`${address}/status`));
    const capabilities = ENGINES[name].capabilities(proxy.host, home);
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), capabilities);
    await driver.getSession();
    const stop = () => driver.quit().finally(stopServers);
    return { driver, env, downloads: home, outsideRequests: proxy.asked, stop };
  } catch (error) {
    await stopServers();
    throw new Error(`${name} did not start.\n${server.output.stdout}${server.output.stderr}`, { cause: error });
  }
}
