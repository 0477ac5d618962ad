// The page once more, as the one script and one style sheet that go into an exported HTML file.
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const WORKER = /new Worker\(new URL\(["']([^"']+)["'], import\.meta\.url\)[^)]*\)/;

/** A worker cannot be fetched from beside a lone file. */
const inlineWorkers: Plugin = {
  name: 'inline-workers',
  enforce: 'pre',
  transform(code) {
    const path = WORKER.exec(code)?.[1];
    return path && `import InlineWorker from '${path}?worker&inline';${code.replace(WORKER, 'new InlineWorker()')}`;
  },
};

export default defineConfig({
  publicDir: false,
  define: { 'import.meta.env.IS_VIEWER': 'true' },
  plugins: [inlineWorkers, react(), tailwindcss()],
  build: {
    outDir: '../../dist/viewer',
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 3000,
    modulePreload: false,
    cssCodeSplit: false,
    rolldownOptions: {
      input: 'src/viewer.tsx',
      // Otherwise a module that only live screens use would still bring in all that it loads lazily.
      treeshake: { manualPureFunctions: ['lazyExport', 'lazyWithSuspense'] },
      output: { codeSplitting: false, entryFileNames: 'viewer.js', assetFileNames: 'viewer[extname]' },
    },
  },
});
