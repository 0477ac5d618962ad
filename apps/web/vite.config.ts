import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Runs the socket's chunk as soon as it arrives, so that it connects while the rest still loads. */
const connectEarly: Plugin = {
  name: 'connect-early',
  transformIndexHtml: (html) =>
    html.replace(/<link [^>]*href="(\.\/assets\/socket-[^"]+)">/, '<script type="module" async src="$1"></script>'),
};

/**
 * Has Chromium compile the first load as it arrives, off the main thread, and not each function at its first call. The
 * hint must be a file's first line, and Vite would put code before a banner.
 */
const compileEarly: Plugin = {
  name: 'compile-early',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && (file.isEntry || ['socket', 'react-dom'].includes(file.name)))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      }
    },
  },
};

export default defineConfig({
  base: './',
  plugins: [react(), tailwindcss(), connectEarly, compileEarly],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // The first load is three files that load side by side: the socket, React's renderer, and the first screen.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'socket', test: /data[\\/]connect\.ts$/ },
            { name: 'react-dom', test: /node_modules[\\/]react-dom[\\/]/ },
            { name: 'app', tags: ['$initial'] },
          ],
        },
      },
    },
    license: { fileName: 'licenses.md' },
  },
});
