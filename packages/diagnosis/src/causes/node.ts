import { msg } from '@mcp-inspect/i18n';
import {
  exitedZeroBeforeHandshake,
  interpreterOf,
  type Language,
  type ProcessCause,
  type ProcessContext,
  printed,
} from './known-cause.ts';

const NO_PACKAGE = /Error.*: Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/;
const NO_FILE = /Error.*: Cannot find module '([^']+)'/;
/** The major version of Node that added each global or built-in module. */
const ADDED_IN: Record<string, number> = {
  AbortController: 15,
  structuredClone: 17,
  TransformStream: 18,
  ReadableStream: 18,
  WritableStream: 18,
  fetch: 18,
  Headers: 18,
  Request: 18,
  Response: 18,
  Blob: 18,
  FormData: 18,
  crypto: 19,
  File: 20,
  WebSocket: 22,
  'node:sqlite': 22,
};

const UNREADABLE_TYPESCRIPT = {
  cause: msg('diagnosis.node.typescript', 'Node cannot read this TypeScript.'),
  fix: msg(
    'diagnosis.node.typescript-fix',
    'Start the script with `npx tsx`, or build it and start the JavaScript file.',
  ),
};
const UPGRADE_NODE_FIX = msg(
  'diagnosis.node.too-old-fix',
  'Install a current Node, and put it first on the PATH or give its full path. With nvm, a host may find an older Node than your terminal does.',
);

const nodeMajorVersion = ({ attempt }: ProcessContext) => Number.parseInt(attempt.facts.nodeVersion ?? '', 10);
/** Whether npx installed the importing file. Stack frames are ignored: they may belong to a loader, such as tsx. */
const isUnderNpx = (context: ProcessContext) => printed(context, /^(?:- |\w*Error\b).*[\\/]_npx[\\/]/);
const noPackage = ({ groups: [name = ''] }: { groups: string[] }) =>
  msg('diagnosis.node.no-package', 'Node cannot find the package `{name}`.', { name });
const noFile = ({ groups: [path = ''] }: { groups: string[] }) =>
  msg('diagnosis.node.no-file', 'Node cannot find `{path}`.', { path });
const INCOMPLETE_PACKAGE = {
  fix: msg(
    'diagnosis.node.npx-incomplete-fix',
    "The copy that npx installed is incomplete. Delete its folder under `_npx` in npm's cache, and retry. If it fails again, the package lacks an entry in `dependencies` or `files` of its package.json.",
  ),
  source: 'https://github.com/freelensapp/freelens-ai-extension/pull/276',
};

const CAUSES: ProcessCause[] = [
  {
    evidence: /ReferenceError: (\w+) is not defined|No such built-in module: (node:\w+)/,
    when: (found) => nodeMajorVersion(found) < (ADDED_IN[found.groups[0] ?? ''] ?? 0),
    cause: ({ attempt, groups: [name = ''] }) =>
      msg('diagnosis.node.too-old', 'Node {version} is too old: `{name}` needs Node {needed} or later.', {
        version: attempt.facts.nodeVersion ?? '',
        name,
        needed: ADDED_IN[name] ?? 0,
      }),
    fix: UPGRADE_NODE_FIX,
  },
  {
    evidence:
      /(SyntaxError: Unexpected (?:token|identifier|reserved word).*|Cannot find module 'node:.*|You must supply a command)/,
    isFatal: true,
    when: (found) => nodeMajorVersion(found) < 18,
    cause: ({ attempt, groups: [error = ''] }) =>
      msg(
        'diagnosis.node.probably-too-old',
        'Node {version} is probably too old, since the MCP SDK needs 18 or later: {error}',
        {
          version: attempt.facts.nodeVersion ?? '',
          error,
        },
      ),
    fix: UPGRADE_NODE_FIX,
    source: 'https://github.com/tavily-ai/tavily-mcp/issues/13',
  },
  {
    evidence:
      /(?:Cannot find module|is not defined by "exports"|No "exports" main defined).*@modelcontextprotocol[\\/]sdk[\\/](?:dist|package\.json)/,
    when: (found) => !isUnderNpx(found),
    fix: msg(
      'diagnosis.node.sdk-path-fix',
      "Check the import against the installed SDK. It needs a file's whole path, with `.js`: `@modelcontextprotocol/sdk/server/mcp.js`.",
    ),
  },
  {
    evidence: /Package subpath '([^']+)' is not defined by "exports" in .*node_modules[\\/](.+?)[\\/]package\.json/,
    cause: ({ groups: [path = '', name = ''] }) =>
      msg('diagnosis.node.no-export', 'The installed version of `{name}` has no `{path}`.', { name, path }),
    fix: ({ groups: [, name = ''] }) =>
      msg(
        'diagnosis.node.no-export-fix',
        'The code that imports it probably needs another version. See who asks for which with `npm ls {name}`, then update or pin it.',
        { name },
      ),
    source: 'https://github.com/CircleCI-Public/mcp-server-circleci/pull/151',
  },
  {
    evidence: /TypeError: (?:this\.)?\w*(?:[sS]erver|mcp)\.(\w+) is not a function/,
    fix: ({ groups: [name = ''] }) =>
      msg(
        'diagnosis.node.no-method-fix',
        'If that object comes from the SDK, the installed version has no `{name}`. Check the spelling, and the version that the code was written for. `Server` and `McpServer` have different methods.',
        { name },
      ),
    source: 'https://github.com/getsentry/XcodeBuildMCP/issues/89',
  },
  { evidence: NO_PACKAGE, when: isUnderNpx, cause: noPackage, ...INCOMPLETE_PACKAGE },
  { evidence: NO_FILE, when: isUnderNpx, cause: noFile, ...INCOMPLETE_PACKAGE },
  {
    evidence: NO_PACKAGE,
    cause: noPackage,
    fix: ({ groups: [name = ''] }) =>
      msg(
        'diagnosis.node.no-package-fix',
        "Run `npm install` in the server's project. If its package.json does not list `{name}`, add it.",
        { name },
      ),
  },
  {
    evidence: /Error.*: Cannot find (?:package|module) '([@~#]\/[^']*)'/,
    cause: noFile,
    fix: msg(
      'diagnosis.node.alias-fix',
      'That looks like an alias from `paths` in tsconfig.json, which Node does not read. Use a relative import, or a bundler.',
    ),
  },
  {
    evidence: NO_FILE,
    cause: noFile,
    fix: msg(
      'diagnosis.node.no-file-fix',
      'Check the path, and build the project if the file is compiled. An `import` needs the extension, as in `./tools.js`.',
    ),
  },
  { evidence: /Unknown file extension "\.[cm]?ts"|ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX/, ...UNREADABLE_TYPESCRIPT },
  {
    evidence: /^SyntaxError/,
    when: (found) =>
      /node(\.exe)?$/.test(interpreterOf(found.attempt)) &&
      printed(found, /^\S.*\.[cm]?ts:\d+$/) &&
      !found.attempt.start?.args.some((arg) => /tsx|ts-node/.test(arg)),
    ...UNREADABLE_TYPESCRIPT,
  },
  {
    evidence:
      /Cannot use import statement outside a module|(?:require|exports) is not defined in ES module scope|\[ERR_REQUIRE_ESM\]/,
    cause: msg(
      'diagnosis.node.module-type',
      'The script uses both `import` and `require`, or the wrong one for its module type.',
    ),
    fix: msg(
      'diagnosis.node.module-type-fix',
      'Use `import`, with `"type": "module"` in package.json or a name that ends in `.mjs`.',
    ),
  },
  {
    evidence: /__(?:dirname|filename) is not defined in ES module scope/,
    fix: msg('diagnosis.node.dirname-fix', 'In an ES module, use `import.meta.dirname` or `import.meta.filename`.'),
  },
  {
    evidence: /^NODE_MODULE_VERSION \d+\. This version of Node|Could not locate the bindings file/,
    isFatal: true,
    cause: msg('diagnosis.node.native', 'A native module is not built for the Node that was used.'),
    fix: msg(
      'diagnosis.node.native-fix',
      'Run `npm rebuild` with that Node, or start the server with the Node that installed it.',
    ),
  },
  {
    evidence: /Server does not support (\w+) \(required for/,
    fix: ({ groups: [name = ''] }) =>
      msg('diagnosis.node.capability-fix', 'Add `{name}` to `capabilities`, in the second argument of `new Server`.', {
        name,
      }),
  },
  {
    when: (found) => exitedZeroBeforeHandshake(found) && found.attempt.facts.mainGuard,
    cause: ({ attempt }) =>
      msg(
        'diagnosis.node.main-guard',
        'The program finished without answering. The likely cause is that `{file}` starts its server only if `process.argv[1]` is its own path. That is false through the link that npm makes.',
        { file: attempt.facts.mainGuard ?? '' },
      ),
    fix: msg(
      'diagnosis.node.main-guard-fix',
      'Remove that test, or compare `realpathSync(process.argv[1])` with `fileURLToPath(import.meta.url)`. Until then, start that file with `node`.',
    ),
  },
  {
    when: (found) => exitedZeroBeforeHandshake(found) && found.attempt.facts.urlGuard,
    cause: ({ attempt }) =>
      msg(
        'diagnosis.node.url-guard',
        'The program finished without answering. The likely cause is that `{file}` starts its server only if `file://` and `process.argv[1]` together are its own URL. That is false on Windows, and for a path with spaces or Chinese.',
        { file: attempt.facts.urlGuard ?? '' },
      ),
    fix: msg(
      'diagnosis.node.url-guard-fix',
      'Remove that test, or compare `realpathSync(process.argv[1])` with `fileURLToPath(import.meta.url)`.',
    ),
  },
];

export const node: Language = {
  launcher: /^(node(js)?|np[mx]|pnp[mx]|yarn|bunx?|deno|tsx|ts-node|.+\.[cm]?[jt]s)$/,
  crashes: [
    {
      error: /^(?:[^:\s][^:]{0,60}: )?(\w*(?:Error|Exception)(?: \[\w+\])?(?::.*|$))/,
      fatal: /^Node\.js v\d/,
    },
  ],
  serveFix: msg(
    'diagnosis.node.serve-fix',
    'Check that `await server.connect(new StdioServerTransport())` is reached.',
  ),
  causes: CAUSES,
};
