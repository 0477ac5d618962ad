import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

/** A bundler plugin. As source, the tokenizer's vocabulary would be a third of the installed package. */
export const packVocabulary = {
  name: 'pack-vocabulary',
  load: {
    filter: { id: /bpeRanks[\\/]o200k_base\.js$/ },
    async handler(path) {
      const { default: ranks } = await import(pathToFileURL(path).href);
      const packed = gzipSync(JSON.stringify(ranks)).toString('base64');
      return `import { gunzipSync } from 'node:zlib';
        export default JSON.parse(gunzipSync(Buffer.from('${packed}', 'base64')));`;
    },
  },
};
