import { msg, sentences } from '@mcp-inspect/i18n';
import { shellCommand, shellWord } from '@mcp-inspect/protocol';
import type { Attempt } from '@mcp-inspect/trace';
import { commandRemedy, variableRemedy } from '../remedies.ts';
import { fileName, interpreterOf, type ProcessCause, type ProcessContext, printed } from './known-cause.ts';

/** Package names by module name. The two can differ, so an install command is suggested only for these modules. */
const PACKAGES = new Map([
  ...'mcp fastmcp httpx requests pydantic aiohttp uvicorn starlette fastapi numpy pandas openai anthropic sqlalchemy'
    .split(' ')
    .map((name) => [name, name] as const),
  ['dotenv', 'python-dotenv'],
  ['yaml', 'pyyaml'],
  ['bs4', 'beautifulsoup4'],
  ['PIL', 'pillow'],
]);

/** A system Python refuses `pip install` outside a virtual environment. */
const SYSTEM_PYTHON = /^(\/usr|\/opt\/homebrew)?\/bin\//;
const NO_MODULE = /No module named '?([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*)/u;

type ModuleMatch = { groups: string[] };
const topLevelModule = ({ groups: [module = ''] }: ModuleMatch) => module.split('.')[0] ?? '';
const noModule = ({ groups: [module = ''] }: ModuleMatch) =>
  msg('diagnosis.python.no-module', 'Python cannot find the module `{module}`.', { module });
const programOf = (attempt: Attempt) => fileName(interpreterOf(attempt)).replace(/\.exe$/i, '');
const isUvx = ({ attempt }: ProcessContext) =>
  programOf(attempt) === 'uvx' || (programOf(attempt) === 'uv' && attempt.start?.args[0] === 'tool');

function installCommand(name: string | undefined, attempt: Attempt): string | undefined {
  const python = interpreterOf(attempt);
  if (name && programOf(attempt) === 'uv' && attempt.start?.args[0] !== 'tool')
    return shellCommand(['uv', 'add', name], 'linux');
  if (!name || !/^(python[\d.]*|py)$/i.test(programOf(attempt))) return undefined;
  // A trace does not record the operating system, so guess it from the path.
  return shellCommand([python, '-m', 'pip', 'install', name], python.includes('\\') ? 'win32' : 'linux');
}

const otherVersionFix = (name: string) =>
  msg(
    'diagnosis.python.version-fix',
    'Check the spelling. If it is right, the code may be written for another version of `{name}`, or your own file `{name}.py` may hide the package.',
    { name },
  );

function describeInstalledVersions({ attempt: { facts } }: ProcessContext) {
  const { mcpVersion, fastmcpVersion } = facts;
  return sentences(
    !!mcpVersion && msg('diagnosis.python.installed', 'The installed `mcp` is {version}.', { version: mcpVersion }),
    !!fastmcpVersion &&
      msg('diagnosis.python.installed-fastmcp', 'The installed `fastmcp` is {version}.', { version: fastmcpVersion }),
  );
}

const hasMcpMajorVersion = ({ attempt }: ProcessContext, major: number) =>
  attempt.facts.mcpVersion?.startsWith(`${major}.`);
const pinFix = (context: ProcessContext, pin: string) =>
  isUvx(context)
    ? msg('diagnosis.python.uvx-pin-fix', 'Put `--with "{pin}"` right after `uvx`.', { pin })
    : msg('diagnosis.python.pin-fix', 'Install `{pin}`, and put the same in your dependencies.', { pin });
const writtenForVersion1 = ({ attempt, groups: [name = ''] }: ProcessContext & ModuleMatch) =>
  msg('diagnosis.python.needs-mcp-1', 'The code uses `{name}` of `mcp` 1.x, but `mcp` {version} is installed.', {
    name,
    version: attempt.facts.mcpVersion ?? '2.x',
  });
const offerInstallCommand =
  (pin: string) =>
  ({ attempt }: ProcessContext) => ({
    run: SYSTEM_PYTHON.test(interpreterOf(attempt)) ? undefined : installCommand(pin, attempt),
  });

/** Modules that are missing, and code that was written for another version of an SDK. */
export const PYTHON_IMPORT_CAUSES: ProcessCause[] = [
  {
    evidence:
      /No module named '[\w.]+'; '(\w+)' is not a package|from partially initialized module '(mcp|fastmcp)'(?!.*site-packages)/,
    when: ({ groups: [name = ''], attempt }) =>
      PACKAGES.has(name) || attempt.start?.args.some((arg) => fileName(arg) === `${name}.py`),
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.python.shadowed', 'Your file `{name}.py` hides the package of the same name.', { name }),
    fix: msg('diagnosis.python.shadowed-fix', 'Rename the file, for example to `server.py`.'),
  },
  {
    evidence: /No module named '[\w.]+\.(\w+)'; '([\w.]+)' is not a package/,
    cause: ({ groups: [name = '', module = ''] }) =>
      msg('diagnosis.python.not-a-package', '`{module}` is a single file, so it contains no module `{name}`.', {
        module,
        name,
      }),
    fix: ({ groups: [name = '', module = ''] }) =>
      msg(
        'diagnosis.python.not-a-package-fix',
        'For a class or a function, write `from {module} import {name}`. If a file of yours has the name of a package, rename the file.',
        { module, name },
      ),
  },
  {
    evidence: /No module named '(mcp\.server\.fastmcp)|cannot import name '(FastMCP)' from 'mcp\.server'/,
    when: (found) => hasMcpMajorVersion(found, 2) || printed(found, /This is mcp 2\.x/),
    cause: writtenForVersion1,
    fix: (found) =>
      sentences(
        pinFix(found, 'mcp<2'),
        msg(
          'diagnosis.python.new-import-fix',
          'Or move the code to 2.x, where `FastMCP` has a new name: `from mcp.server.mcpserver import MCPServer`.',
        ),
      ),
    offer: offerInstallCommand('mcp<2'),
  },
  {
    evidence:
      /'Server' object has no attribute '((?:list|call|read|get)_\w+)'|cannot import name '(McpError|request_ctx|streamablehttp_client)' from 'mcp\b/,
    when: (found) => hasMcpMajorVersion(found, 2),
    cause: writtenForVersion1,
    fix: (found) =>
      sentences(
        pinFix(found, 'mcp<2'),
        msg('diagnosis.python.migrate-fix', "Or move the code to 2.x, with the SDK's migration guide."),
      ),
    offer: offerInstallCommand('mcp<2'),
  },
  {
    evidence: /No module named '(mcp\.server\.mcpserver)|cannot import name '(MCPServer)' from 'mcp\.server'/,
    when: (found) => hasMcpMajorVersion(found, 1),
    cause: ({ attempt, groups: [name = ''] }) =>
      msg('diagnosis.python.needs-mcp-2', 'The code uses `{name}` of `mcp` 2.x, but `mcp` {version} is installed.', {
        name,
        version: attempt.facts.mcpVersion ?? '',
      }),
    fix: (found) =>
      sentences(
        pinFix(found, 'mcp>=2'),
        msg('diagnosis.python.old-import-fix', 'Or stay on 1.x: `from mcp.server.fastmcp import FastMCP`.'),
      ),
    offer: offerInstallCommand('mcp>=2'),
  },
  {
    evidence:
      /\b((?:FastMCP|MCPServer)(?:\.\w+)?)\(\) (?:got (?:an )?unexpected keyword argument(?:\(s\):)? '|no longer accepts `)(\w+)/,
    cause: (found) =>
      sentences(
        msg('diagnosis.python.no-argument', '`{name}` does not accept the argument `{argument}`.', {
          name: found.groups[0]?.replace('.__init__', '') ?? '',
          argument: found.groups[1] ?? '',
        }),
        !!found.attempt.facts.mcpVersion && describeInstalledVersions(found),
      ),
    fix: msg(
      'diagnosis.python.no-argument-fix',
      'The code was probably written for another version, or for the other package: `mcp` and `fastmcp` differ. Remove or move that argument, or install the version that the code was written for.',
    ),
    source: 'https://github.com/haris-musa/excel-mcp-server/issues/76',
  },
  {
    evidence: /No module named '(cgi|imp|distutils|asyncore|audioop|imghdr|telnetlib)'/,
    cause: noModule,
    fix: msg(
      'diagnosis.python.removed-module-fix',
      'New versions of Python no longer include it. Update the package that imports it, or use an older Python: `--python 3.11` with uv.',
    ),
  },
  {
    evidence: /No module named '(fcntl|pwd|grp|termios|resource)'/,
    cause: noModule,
    fix: msg(
      'diagnosis.python.unix-module-fix',
      'Python on Windows has no such module. Run the server in WSL, or use a version of it that supports Windows.',
    ),
  },
  {
    evidence: NO_MODULE,
    when: ({ attempt }) => attempt.facts.venv,
    cause: noModule,
    fix: ({ attempt }) =>
      msg(
        'diagnosis.python.venv-fix',
        'There is a virtual environment nearby, but another Python was used. Start the server with `{venv}`.',
        { venv: attempt.facts.venv ?? '' },
      ),
    offer: ({ attempt }) => ({ remedy: commandRemedy(attempt.facts.venv ?? '') }),
  },
  {
    evidence: NO_MODULE,
    when: (found) => found.attempt.facts.moduleFolder && !PACKAGES.has(topLevelModule(found)),
    cause: noModule,
    fix: ({ attempt }) =>
      msg(
        'diagnosis.python.local-module-fix',
        'It is in `{folder}`, where Python does not look. Add that folder to `PYTHONPATH`, or correct the import.',
        { folder: attempt.facts.moduleFolder ?? '' },
      ),
    offer: ({ attempt }) => ({ remedy: variableRemedy('PYTHONPATH', attempt.facts.moduleFolder ?? '') }),
  },
  {
    evidence: NO_MODULE,
    when: ({ groups: [module] }) => module?.includes('.'),
    cause: (found) =>
      sentences(
        noModule(found),
        /mcp$/.test(topLevelModule(found)) && !!found.attempt.facts.mcpVersion && describeInstalledVersions(found),
      ),
    fix: (found) =>
      sentences(
        otherVersionFix(topLevelModule(found)),
        !PACKAGES.has(topLevelModule(found)) &&
          msg('diagnosis.python.namespace-fix', 'That part may also be a separate package, which you must install.'),
      ),
  },
  {
    evidence: NO_MODULE,
    when: isUvx,
    cause: noModule,
    fix: msg(
      'diagnosis.python.uvx-module-fix',
      'uvx installs only what the package declares. If the module is a dependency, add it to pyproject.toml, or put `--with PACKAGE` after `uvx`. If it is part of the server, the build left it out of the wheel.',
    ),
  },
  {
    evidence: NO_MODULE,
    when: (found) =>
      PACKAGES.has(topLevelModule(found)) &&
      SYSTEM_PYTHON.test(interpreterOf(found.attempt)) &&
      /^python/.test(programOf(found.attempt)),
    cause: noModule,
    fix: msg(
      'diagnosis.python.new-venv-fix',
      'Install it in a virtual environment, then retry. mcp-inspect will suggest that environment.',
    ),
    offer(found) {
      const [python, venv] = [interpreterOf(found.attempt), `${found.attempt.start?.cwd ?? '.'}/.venv`].map((word) =>
        shellWord(word),
      );
      return {
        run: `${python} -m venv ${venv} && ${venv}/bin/python -m pip install ${PACKAGES.get(topLevelModule(found))}`,
      };
    },
  },
  {
    evidence: NO_MODULE,
    cause: noModule,
    fix: (found) =>
      sentences(
        msg(
          'diagnosis.python.install-fix',
          'Install its package for the Python that was used, or start the server with a Python that has it.',
        ),
        !PACKAGES.has(topLevelModule(found)) &&
          msg(
            'diagnosis.python.own-module-fix',
            'If it is your own file, check its name, and put it beside the script.',
          ),
        programOf(found.attempt) === 'uv' &&
          msg(
            'diagnosis.python.uv-project-fix',
            'uv uses the project in the working folder. For another one, add `--directory FOLDER`.',
          ),
      ),
    offer: (found) => ({ run: installCommand(PACKAGES.get(topLevelModule(found)), found.attempt) }),
  },
  {
    evidence: /ImportError: cannot import name '(\w+)' from '([\w.]+)'/,
    cause: (found) => {
      const [name = '', module = ''] = found.groups;
      return sentences(
        msg('diagnosis.python.no-name', 'The module `{module}` has no `{name}`.', { module, name }),
        /^(fast)?mcp\b/.test(module) && !!found.attempt.facts.mcpVersion && describeInstalledVersions(found),
      );
    },
    fix: ({ groups }) => otherVersionFix(topLevelModule({ groups: groups.slice(1) })),
  },
  {
    evidence: /attempted relative import with no known parent package/,
    cause: msg('diagnosis.python.relative-import', 'The script uses a relative import, but was run as a file.'),
    fix: msg(
      'diagnosis.python.relative-import-fix',
      'Run it as a module from the folder above its package: `python -m package.server`.',
    ),
  },
];
