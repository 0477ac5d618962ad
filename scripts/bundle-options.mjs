import { fileURLToPath } from 'node:url';
import { packVocabulary } from './pack-vocabulary.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** How the Node side is bundled, for a release and for development alike. */
export const bundleOptions = {
  absWorkingDir: root,
  entryPoints: {
    cli: 'apps/cli/src/main.ts',
    demo: 'examples/demo/main.ts',
    'checks-worker': 'packages/checks/src/deep/worker.ts',
    'token-worker': 'packages/checks/src/cost/token-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // jsonc-parser's `main` is UMD, which hides its imports from a bundler.
  mainFields: ['module', 'main'],
  // Optional accelerators of ws.
  external: ['bufferutil', 'utf-8-validate'],
  alias: { 'when-exit': './scripts/when-exit.mjs' },
  plugins: [packVocabulary],
  banner: {
    js: "#!/usr/bin/env node\nconst require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
  logLevel: 'warning',
};
