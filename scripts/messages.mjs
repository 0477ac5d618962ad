// Extracts every message for people. `npm run messages` prints them as a gettext template for translators.
import { fileURLToPath } from 'node:url';
import { GettextExtractor, JsExtractors } from 'gettext-extractor';
import { root } from './steps.mjs';

/** A comment such as `// Translators: {name} is a tool's name.` above a message goes with it. */
const comments = { otherLineLeading: true, sameLineLeading: true, regex: /^Translators: (.+)/ };

export function extractMessages() {
  const extractor = new GettextExtractor();
  extractor
    .createJsParser([
      JsExtractors.callExpression('msg', { arguments: { context: 0, text: 1 }, comments }),
      JsExtractors.callExpression(['t', 'rich'], { arguments: { text: 0 }, comments }),
    ])
    .parseFilesGlob('{apps,packages}/*/src/**/*.{ts,tsx}', { ignore: '**/*.test.*' });
  return extractor;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.chdir(root);
  console.log(extractMessages().getPotString());
}
