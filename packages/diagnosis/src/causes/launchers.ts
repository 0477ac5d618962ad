import { msg } from '@mcp-inspect/i18n';
import { type DockerOptions, readDockerOptions } from '@mcp-inspect/protocol';
import { passVariableFix, TILDE_FIX } from '../remedies.ts';
import { fileName, type ProcessCause, type ProcessContext, printed } from './known-cause.ts';

/** The options of `docker run` or `docker exec`, if that command starts a stdio server. */
function dockerOptions({ attempt: { start, request } }: ProcessContext): DockerOptions | undefined {
  if (!start || request || !/^(docker|podman|nerdctl)(\.exe)?$/.test(fileName(start.command))) return undefined;
  const at = start.args.findIndex((arg) => arg === 'run' || arg === 'exec');
  // Compose and the MCP gateway keep stdin open by themselves.
  if (at < 0 || start.args.slice(0, at).some((arg) => arg === 'compose' || arg === 'mcp')) return undefined;
  const options = readDockerOptions(start.args.slice(at + 1));
  return options.malformed ? undefined : options;
}

/** Whether a missing stdin could explain the exit. A non-zero exit code usually means another cause. */
const mayLackStdin = (context: ProcessContext) =>
  !context.attempt.exit?.code || printed(context, /\bEOF\b|connection ?closed/i);

export const DOCKER_STDIN_CAUSES: ProcessCause[] = [
  {
    when: (found) => mayLackStdin(found) && dockerOptions(found)?.has('detach'),
    cause: msg(
      'diagnosis.docker.detached',
      'With `-d` the container runs in the background, so no request reaches it.',
    ),
    fix: msg('diagnosis.docker.detached-fix', 'Use `docker run -i --rm IMAGE`, without `-d`.'),
  },
  {
    when: (found) => mayLackStdin(found) && dockerOptions(found)?.has('interactive') === false,
    cause: msg(
      'diagnosis.docker.no-stdin',
      'Without `-i` the container gets no stdin, so no request reaches the server.',
    ),
    fix: msg('diagnosis.docker.no-stdin-fix', 'Add `-i` before the name of the image: `docker run -i --rm IMAGE`.'),
    offer: () => ({ remedy: { label: msg('remedy.docker-stdin', 'Add -i'), change: { kind: 'docker-stdin' } } }),
  },
];

const DOCKER_CAUSES: ProcessCause[] = [
  {
    evidence: /the input device is not a TTY|cannot attach stdin to a TTY-enabled container/,
    cause: msg('diagnosis.docker.tty', '`-t` asks Docker for a terminal, but a host connects through pipes.'),
    fix: msg('diagnosis.docker.tty-fix', 'Use `-i` without `-t`.'),
  },
  {
    evidence: /permission denied while trying to connect to the docker/i,
    cause: msg('diagnosis.docker.denied', 'This user may not use Docker.'),
    fix: msg('diagnosis.docker.denied-fix', 'Add the user to the `docker` group, then log in again.'),
  },
  {
    evidence: /Cannot connect to the Docker daemon|failed to connect to the docker API|error during connect: .*docker/i,
    cause: msg('diagnosis.docker.not-running', 'The Docker engine cannot be reached.'),
    fix: msg(
      'diagnosis.docker.not-running-fix',
      'Start Docker Desktop or the Docker service. `docker info` shows whether it runs.',
    ),
  },
  {
    evidence: /pull access denied for ([^\s,]+)|manifest for (\S+) not found/,
    cause: ({ groups: [image = ''] }) =>
      msg('diagnosis.docker.no-image', 'Docker cannot get the image `{image}`.', { image }),
    fix: msg(
      'diagnosis.docker.no-image-fix',
      'Check its name and tag. Build it if it is your own, or run `docker login` if it is private.',
    ),
  },
  {
    evidence: /The container name "\/?([^"]+)" is already in use/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.docker.name-taken', 'A container called `{name}` already exists.', { name }),
    fix: msg(
      'diagnosis.docker.name-taken-fix',
      'Leave out `--name`, and add `--rm`. A host may start the server several times.',
    ),
  },
];

const NPM_CAUSES: ProcessCause[] = [
  {
    evidence: /npm (?:error|ERR!) 404 +(?:The requested resource )?'([^']+)'/,
    cause: ({ groups: [name = ''] }) => msg('diagnosis.node.not-on-npm', 'npm has no package `{name}`.', { name }),
    fix: msg(
      'diagnosis.node.not-on-npm-fix',
      'Check its spelling and its scope. A Python package needs `uvx` in place of `npx`.',
    ),
  },
  {
    evidence: /npm (?:error|ERR!) .*ENOENT.*\$\{(\w+)\}/,
    isFatal: true,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.npm.no-variable', "npm's own settings use the variable `{name}`, which is not set.", { name }),
    fix: ({ groups: [name = ''] }) => passVariableFix(name),
    source: 'https://github.com/RooCodeInc/Roo-Code/issues/2264',
  },
  {
    evidence: /npm (?:error|ERR!) notarget No matching version found for (\S+?)\.?$/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.npm.no-version', 'The registry has no version `{name}`.', { name }),
    fix: msg(
      'diagnosis.npm.no-version-fix',
      'Check the version. If you use a mirror, it may not have that version yet.',
    ),
  },
  {
    evidence: /could not determine executable to run/,
    cause: msg('diagnosis.npm.no-bin', 'npx cannot tell which command of the package to run.'),
    fix: msg(
      'diagnosis.npm.no-bin-fix',
      'The package needs a `bin` in its package.json. If it has several, use `npx -p PACKAGE COMMAND`.',
    ),
  },
  {
    evidence:
      /[\\/]\.?bin[\\/][^:]+: (?:line )?\d+: (?:(?:import|const|use strict): (?:command )?not found|[Ss]yntax error)/,
    when: ({ attempt }) => /^(npx|npm|pnpm|yarn)$/.test(fileName(attempt.start?.command ?? '')),
    isFatal: true,
    cause: msg(
      'diagnosis.npm.no-shebang',
      "The package's command was run by the shell, probably because it has no `#!` line.",
    ),
    fix: msg('diagnosis.npm.no-shebang-fix', 'Make `#!/usr/bin/env node` the first line of the file that `bin` names.'),
  },
  {
    evidence: /Could not read package\.json|npm (?:error|ERR!) Missing script:/,
    fix: msg(
      'diagnosis.npm.no-script-fix',
      "Set `--cwd` to the server's project, and check `scripts` in its package.json.",
    ),
  },
  {
    evidence: /npm (?:error|ERR!) (?:code ENOTEMPTY|.*cache folder contains root-owned files)/,
    cause: msg('diagnosis.npm.cache', 'npm cannot write to its own folders.'),
    fix: msg('diagnosis.npm.cache-fix', 'Delete the folder that its output names, or make it yours again. Then retry.'),
  },
  {
    evidence: /npm (?:error|ERR!) code (ENOTFOUND|EAI_AGAIN|ETIMEDOUT|ECONNRE\w+|\w*CERT\w*)$/,
    cause: ({ groups: [code = ''] }) =>
      msg('diagnosis.npm.network', 'npm could not download the package ({code}).', { code }),
    fix: msg(
      'diagnosis.npm.network-fix',
      'Check your network, your proxy, and the registry that `npm config get registry` shows.',
    ),
  },
];

const UV_CAUSES: ProcessCause[] = [
  {
    evidence: /Because (\S+) was not found in the package registry/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.uv.no-package', 'The Python registry has no package `{name}`.', { name }),
    fix: msg(
      'diagnosis.uv.no-package-fix',
      'Check its spelling. If the command and its package have different names, use `uvx --from PACKAGE COMMAND`. An npm package needs `npx`.',
    ),
  },
  {
    evidence:
      /does not satisfy Python ?>=|incompatible with the project's Python requirement|No interpreter found for Python/,
    isFatal: true,
    cause: msg('diagnosis.uv.python', 'The server needs another version of Python than uv found.'),
    fix: msg(
      'diagnosis.uv.python-fix',
      'Add `--python` with a version that its output allows, or correct `requires-python`.',
    ),
  },
  {
    evidence: /[Ee]xecutable (?:named )?`[^`]+` (?:is not provided by|was not found)|does not provide any executables/,
    isFatal: true,
    cause: msg('diagnosis.uv.no-command', 'The package has no command of that name.'),
    fix: msg(
      'diagnosis.uv.no-command-fix',
      'Use `uvx --from PACKAGE COMMAND`. If the package is your own, add the command to `[project.scripts]`.',
    ),
  },
  {
    evidence: /^error: Failed to spawn: `?([^`]+)/,
    when: (found) => printed(found, /os error 2\b|program not found/),
    cause: ({ groups: [name = ''] }) => msg('diagnosis.uv.not-found', 'uv cannot find `{name}`.', { name }),
    fix: msg(
      'diagnosis.uv.not-found-fix',
      "Check the name, and point uv at the server's project: `uv --directory FOLDER run …`.",
    ),
  },
  {
    evidence: /^error: .*\(os error [23]\)$/,
    when: ({ attempt }) =>
      attempt.start?.args.includes('--directory') && !attempt.start.args.some((arg) => arg.startsWith('~')),
    fix: msg(
      'diagnosis.uv.no-folder-fix',
      'The folder after `--directory` probably does not exist. Give its full path.',
    ),
  },
];

const SHELL_CAUSES: ProcessCause[] = [
  {
    evidence: /env: ['‘]?[\w.]+(?:\\r|\r)['’]?: No such file/,
    isFatal: true,
    cause: msg('diagnosis.shell.crlf', "The script's `#!` line has a Windows line ending."),
    fix: msg('diagnosis.command.crlf-fix', 'Save the file with LF line endings.'),
  },
  {
    evidence: /(?:^|\/)env: ['‘]?([\w.]+)['’]?: No such file/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.shell.no-interpreter', 'The command needs `{name}`, which is not on the PATH.', { name }),
    fix: msg(
      'diagnosis.shell.no-interpreter-fix',
      'Install it, or add its folder to `PATH`. The full path of the command is not enough.',
    ),
    source: 'https://github.com/Kochava-Studios/witsy/issues/185',
  },
  {
    // The last alternative matches the Chinese message when it was written in GBK but decoded as UTF-8.
    evidence:
      /sh: (?:line )?(?:\d+: )?(?:exec: )?(\S+): (?:command )?not found$|^'(.+)' (?:is not recognized as an internal|不是内部或外部命令|\ufffd+\u06b2\ufffd+\u2cbf)/,
    cause: ({ groups: [name = ''] }) => msg('diagnosis.shell-not-found', 'The shell cannot find `{name}`.', { name }),
    fix: msg('diagnosis.shell-not-found.fix', 'Install it, or give its full path.'),
  },
  {
    evidence: /no such file|ENOENT|does not exist|cannot find the (?:file|path)/i,
    // Many servers expand `~` themselves, so match only if the output also shows `~`. uv's error is accepted without
    // `~`, because it does not include the path.
    when: (found) =>
      found.attempt.start?.args.some((arg) => /(^|=)~[\\/]/.test(arg)) && printed(found, /~[\\/]|^error: .*os error/),
    fix: TILDE_FIX,
  },
];

/** What npx, uv, Docker and the shell say when they cannot start a server. */
export const LAUNCHER_CAUSES = [...DOCKER_CAUSES, ...NPM_CAUSES, ...UV_CAUSES, ...SHELL_CAUSES];
