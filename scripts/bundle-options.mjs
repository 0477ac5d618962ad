import { join } from 'node:path';
import { packVocabulary } from './pack-vocabulary.mjs';
import { root } from './steps.mjs';
import { emitTranslations } from './translations.mjs';

/** Declares the output's format to Node, so that its files can keep `.js` inside a package of ES modules. */
const markAsCommonJs = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

/** From Node 22.8 on, a later start reuses the compiled code. It must come before the first chunk is required. */
const ENTRY_BANNER = '#!/usr/bin/env node\nrequire("node:module").enableCompileCache?.();';

const ENTRIES = {
  cli: 'apps/cli/src/main.ts',
  demo: 'examples/demo/main.ts',
  'checks-worker': 'packages/checks/src/deep/worker.ts',
  'token-worker': 'packages/checks/src/cost/token-worker.ts',
};

/** What every start needs before it knows the command. It is also all that `call --session` loads. */
const FIRST_LOADED =
  /[\\/](cli[\\/]src[\\/](language[\\/]choose|session[\\/](session-flag|forward))|i18n[\\/]src[\\/]languages)\.ts$/;

/** How the Node side is bundled, for a release and for development alike. */
export const bundleOptions = (output, input = ENTRIES) => ({
  cwd: root,
  input,
  platform: 'node',
  transform: { target: 'node20' },
  resolve: {
    // jsonc-parser's `main` is UMD, which hides its imports from a bundler.
    mainFields: ['module', 'main'],
    alias: { 'when-exit': join(root, 'scripts/when-exit.mjs') },
  },
  // Optional accelerators of ws.
  external: ['bufferutil', 'utf-8-validate'],
  plugins: [packVocabulary, emitTranslations, markAsCommonJs],
  output: {
    dir: join(root, 'dist'),
    // It starts sooner: importing one of Node's modules loads all that its getters would load on demand.
    format: 'cjs',
    postBanner: ({ isEntry }) => (isEntry ? ENTRY_BANNER : ''),
    codeSplitting: {
      groups: [
        // These load before the language is set, so they must not share a file with code that makes labels.
        { name: 'first', test: FIRST_LOADED },
        { name: 'i18n', test: /packages[\\/]i18n[\\/]/ },
        // What nearly every command needs is one file, not fifty.
        { name: 'common', test: /cli[\\/]src[\\/]headless[\\/]headless\.ts$/ },
      ],
    },
    ...output,
  },
});
