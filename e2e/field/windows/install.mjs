// Wine from Debian; Node, Python and PowerShell for Windows from conda-forge; and a Wine prefix that the tests copy.
import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { inCache, installConda, installDebian, run } from '../../../scripts/field.mjs';
import { wineEnvironment } from './wine-environment.mjs';

installDebian(['wine', 'wine64']);
installConda('windows/node', { nodejs: '20.20.0' }, 'win-64');
installConda('windows/python', { python: '3.12.14', setuptools: '84.0.0' }, 'win-64');
installConda('windows/powershell', { powershell: '7.5.4' }, 'win-64');

const stamp = inCache('windows/prefix/ready');
if (!existsSync(stamp)) {
  const env = wineEnvironment(inCache('windows/prefix'));
  rmSync(env.WINEPREFIX, { recursive: true, force: true });
  // Node refuses to start on Windows 7, which Wine 8 claims to be.
  run('wine', ['winecfg', '-v', 'win10'], { env });
  run('wineserver', ['--wait'], { env });
  // The tests' prefixes share this one's system folder, so none of them may update it.
  writeFileSync(inCache('windows/prefix/.update-timestamp'), 'disable\n');
  writeFileSync(stamp, '');
}

// The launcher of setuptools runs the script that is beside it.
const inSystem = (name) => inCache('windows/prefix/drive_c/windows/system32', name);
copyFileSync(inCache('windows/python/lib/python3.12/site-packages/setuptools/cli-64.exe'), inSystem('taskkill.exe'));
copyFileSync(new URL('taskkill.py', import.meta.url), inSystem('taskkill-script.py'));
