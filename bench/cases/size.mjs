import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/steps.mjs';
import { shows, withPage } from '../browser.mjs';
import { LOAD_SERVER, OFFICIAL } from '../contestants.mjs';
import { official, ours } from '../inspectors.mjs';

/** Every script that is fetched until the tools are on screen and the network is quiet, workers included. */
function firstLoad(inspector) {
  const bodies = [];
  const prepare = (page) =>
    page.context().on('response', (response) => {
      if (response.headers()['content-type']?.includes('javascript')) bodies.push(response.body());
    });
  const weigh = async ({ page }) => {
    await shows(page, 'flood');
    await page.waitForTimeout(2000);
    return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
  };
  return withPage(inspector, LOAD_SERVER, weigh, { prepare });
}

const sum = (paths) => paths.reduce((total, path) => total + (lstatSync(path).isFile() ? lstatSync(path).size : 0), 0);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

export async function size() {
  const loose = readdirSync(root).filter((name) => /^(README.*|LICENSE|package\.json)$/.test(name));
  const published = [...filesIn(join(root, 'dist')), ...loose.map((name) => join(root, name))];
  const installed = { ours: sum(published) / 1e6, official: sum(filesIn(join(OFFICIAL.folder, 'node_modules'))) / 1e6 };
  const scripts = { ours: await firstLoad(ours), official: await firstLoad(official) };
  return [
    { name: 'First-load JavaScript, gzipped', unit: 'kB', ...scripts, target: [200] },
    { name: 'Installed size', unit: 'MB', ...installed, target: [10] },
  ];
}
