// Common mistakes in `docker run` and `docker exec`, which must connect the container to stdin and stdout.
import { msg } from '@mcp-inspect/i18n';
import { type CommandTarget, readDockerOptions } from '@mcp-inspect/protocol';
import { describeJoinedArguments, programName } from './launch-problems.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning, variableWarning } from './problem.ts';

const ENGINE = /^(docker|podman|nerdctl)$/;
/** Variables that are meant for the docker program itself, or that the host sets. */
const OWN_VARIABLE =
  /^(DOCKER_|CONTAINERS?_|PODMAN_|XDG_|CLAUDE_|(START|RUN)_MCP_)|^(PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|PROGRAM\w+|SYSTEMROOT|\w+_PROXY)$/i;

function* streamProblems(has: (name: string) => boolean, engine: string): Generator<ConfigProblem> {
  if (!has('interactive'))
    yield syntaxError(
      msg('config.docker-no-stdin', 'Without -i the container has no stdin, so the server gets no message and ends.'),
      msg('config.fix-docker-no-stdin', 'Add -i before the name of the image.'),
    );
  if (has('tty'))
    yield (engine === 'docker' ? syntaxError : syntaxWarning)(
      msg('config.docker-tty', '-t asks for a terminal, but a host connects through pipes.'),
      msg('config.fix-docker-tty', 'Remove -t. Write -i instead of -it.'),
    );
  if (has('detach'))
    yield syntaxError(
      msg('config.docker-detached', '-d runs the container in the background, so the host cannot talk to it.'),
      msg('config.fix-docker-detached', 'Remove -d.'),
    );
}

/** `inherited` is our own environment, where `-e NAME` may also find its value. */
export function* dockerProblems(target: CommandTarget, inherited: Record<string, unknown>): Generator<ConfigProblem> {
  const words = [target.command, ...target.args];
  const isWrapped = /^(cmd|wsl|sudo|env)$/.test(programName(target.command));
  const start = words.findIndex((word, at) => (at === 0 || isWrapped) && ENGINE.test(programName(word)));
  if (start < 0) return;
  const verbAt = start + (words[start + 1] === 'container' ? 2 : 1);
  const verb = words[verbAt] ?? '';
  if (/^(run|exec) /.test(verb)) return yield syntaxError(...describeJoinedArguments(verb));
  if (verb !== 'run' && verb !== 'exec') return;
  const { valuesOf, has, malformed, rest } = readDockerOptions(words.slice(verbAt + 1));
  if (malformed === '-rm')
    return yield syntaxError(
      msg('config.docker-rm', 'Docker has no option -rm.'),
      msg('config.fix-docker-rm', 'Write --rm.'),
    );
  if (malformed) return yield syntaxError(...describeJoinedArguments(malformed));
  yield* streamProblems(has, programName(words[start] as string));

  const optionAfterImage = rest.find(
    (word, at) => /^(-e|--env)$/.test(word) && /^[A-Z_][A-Z\d_]*(=|$)/.test(rest[at + 1] ?? ''),
  );
  if (optionAfterImage)
    yield syntaxWarning(
      msg('config.docker-late-option', '{option} comes after the image, so it goes to the server and not to Docker.', {
        option: optionAfterImage,
      }),
      msg('config.fix-docker-late-option', 'Move it, with its value, before the name of the image.'),
    );
  const isUsed = (name: string) => [...valuesOf('env'), ...words].some((word) => word.split(/\W/).includes(name));
  const notPassed = Object.keys(target.env).filter((name) => !isUsed(name) && !OWN_VARIABLE.test(name));
  if (notPassed[0] && !has('env-file') && !has('env-host'))
    yield variableWarning(
      msg(
        'config.docker-env-not-passed',
        '"env" sets {names} for the docker program only, and not inside the container.',
        { names: notPassed.join(', ') },
      ),
      msg(
        'config.fix-docker-env-not-passed',
        'For each one, add two arguments before the name of the image, such as "-e", "{name}".',
        { name: notPassed[0] },
      ),
    );
  for (const name of valuesOf('env').filter(
    (each) => /^[A-Z_][A-Z\d_]*$/.test(each) && !(each in target.env || each in inherited),
  ))
    yield variableWarning(
      msg(
        'config.docker-env-unset',
        '-e {name} passes on a variable that is not set, so the container does not get it.',
        { name },
      ),
      msg('config.fix-docker-env-unset', 'Give {name} a value in "env".', { name }),
    );
  if (!isWrapped && valuesOf('volume').some((volume) => volume.startsWith('~')))
    yield pathWarning(
      msg('config.docker-volume-tilde', 'A volume starts with ~, which Docker does not expand.'),
      msg('config.fix-absolute-path', 'Give its absolute path.'),
    );
  if (verb === 'run' && has('name') && !has('rm') && !has('replace'))
    yield syntaxWarning(
      msg(
        'config.docker-name',
        'The container has a fixed --name and no --rm, so its second start fails: the name is still in use.',
      ),
      msg('config.fix-docker-name', 'Remove --name and its value, and add --rm.'),
    );
}
