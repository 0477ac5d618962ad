import { msg } from '@mcp-inspect/i18n';
import type { Symptom } from './symptom.ts';

export const UNREADABLE_TYPESCRIPT = {
  cause: msg('diagnosis.node.typescript', 'Node cannot read this TypeScript.'),
  fix: msg(
    'diagnosis.node.typescript-fix',
    'Start the script with `npx tsx`, or build it and start the JavaScript file.',
  ),
};

export const NODE_SYMPTOMS: Symptom[] = [
  [
    /Error.*: Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/,
    ([name = '']) => ({
      cause: msg('diagnosis.node.no-package', 'Node cannot find the package `{name}`.', { name }),
      fix: msg(
        'diagnosis.node.no-package-fix',
        "Run `npm install` in the server's project. If its package.json does not list `{name}`, add it.",
        { name },
      ),
    }),
  ],
  [
    /Error.*: Cannot find module '([^']+)'/,
    ([path = '']) => ({
      cause: msg('diagnosis.node.no-file', 'Node cannot find `{path}`.', { path }),
      fix: msg(
        'diagnosis.node.no-file-fix',
        'Check the path, and build the project if the file is compiled. An `import` needs the extension, as in `./tools.js`.',
      ),
    }),
  ],
  [/Unknown file extension "\.[cm]?ts"/, () => UNREADABLE_TYPESCRIPT],
  [
    /Cannot use import statement outside a module|require is not defined in ES module scope/,
    () => ({
      cause: msg(
        'diagnosis.node.module-type',
        'The script uses both `import` and `require`, or the wrong one for its module type.',
      ),
      fix: msg(
        'diagnosis.node.module-type-fix',
        'Use `import`, with `"type": "module"` in package.json or a name that ends in `.mjs`.',
      ),
    }),
  ],
  [
    /npm (?:error|ERR!) 404 +(?:The requested resource )?'([^']+)'/,
    ([name = '']) => ({
      cause: msg('diagnosis.node.not-on-npm', 'npm has no package `{name}`.', { name }),
      fix: msg('diagnosis.node.not-on-npm-fix', 'Check its spelling and its scope.'),
    }),
  ],
];
