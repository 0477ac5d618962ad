// `npm start` opens the demo; `npm start -- ARGS` runs mcp-inspect with those arguments instead.
import { installAndBuild } from './steps.mjs';

installAndBuild();
if (process.argv.length === 2) process.argv.push('--demo');
// npm moves to the package's folder, but paths in ARGS are relative to where they were typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/cli.js');
