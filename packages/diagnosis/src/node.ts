import type { Symptom } from './symptom.ts';

export const UNREADABLE_TYPESCRIPT = {
  cause: 'Node cannot read this TypeScript.',
  fix: 'Start the script with `npx tsx`, or build it and start the JavaScript file.',
};

export const NODE_SYMPTOMS: Symptom[] = [
  [
    /Error.*: Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/,
    ([name]) => ({
      cause: `Node cannot find the package \`${name}\`.`,
      fix: `Run \`npm install\` in the server's project. If its package.json does not list \`${name}\`, add it.`,
    }),
  ],
  [
    /Error.*: Cannot find module '([^']+)'/,
    ([path]) => ({
      cause: `Node cannot find \`${path}\`.`,
      fix: 'Check the path, and build the project if the file is compiled. An `import` needs the extension, as in `./tools.js`.',
    }),
  ],
  [/Unknown file extension "\.[cm]?ts"/, () => UNREADABLE_TYPESCRIPT],
  [
    /Cannot use import statement outside a module|require is not defined in ES module scope/,
    () => ({
      cause: 'The script mixes up `import` and `require`.',
      fix: 'Use `import`, with `"type": "module"` in package.json or a name that ends in `.mjs`.',
    }),
  ],
  [
    /npm (?:error|ERR!) 404 +(?:The requested resource )?'([^']+)'/,
    ([name]) => ({ cause: `npm has no package \`${name}\`.`, fix: 'Check its spelling and its scope.' }),
  ],
];
