// uv, debugpy, and a uv project for each SDK. Pins are requirements files, because uv.lock would name a registry.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inCache, run } from '../../../scripts/field.mjs';

for (const [name, version] of Object.entries({ uv: '0.13.15', debugpy: '1.8.22' })) {
  if (existsSync(inCache(name, `${name}-${version}.dist-info`))) continue;
  run('python3', ['-m', 'pip', 'install', '--quiet', '--upgrade', '--target', inCache(name), `${name}==${version}`]);
}

for (const sdk of ['mcp1', 'mcp2', 'fastmcp']) {
  const cwd = inCache('python', sdk);
  const pins = fileURLToPath(new URL(`${sdk}/requirements.txt`, import.meta.url));
  mkdirSync(cwd, { recursive: true });
  writeFileSync(`${cwd}/pyproject.toml`, `[project]\nname = "field"\nversion = "0"\nrequires-python = ">=3.11"\n`);
  run(inCache('uv/bin/uv'), ['add', '--quiet', '--compile-bytecode', '--requirements', pins], { cwd });
}
