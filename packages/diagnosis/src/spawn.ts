import { msg, sentences } from '@mcp-inspect/i18n';
import { failureText, shellWord } from '@mcp-inspect/protocol';
import type { Facts } from '@mcp-inspect/trace';
import { FOLDER_LABEL, listDetails } from './details.ts';
import type { Cause, Diagnosis, Evidence } from './diagnosis.ts';
import { addressRemedy, commandRemedy, folderRemedy, shortPath, TILDE_FIX } from './remedies.ts';

const BARE_ADDRESS = /^(localhost|127\.0\.0\.1|\[::1\]):\d+(\/\S*)?$/i;
const INSTALL_SOURCES: [command: RegExp, source: string][] = [
  [/^uvx?$/, 'uv (https://docs.astral.sh/uv/)'],
  [/^(node|npx|npm)$/, 'Node.js (https://nodejs.org/)'],
  [/^(python[\d.]*|py)$/, 'Python (https://www.python.org/)'],
  [/^docker$/, 'Docker (https://www.docker.com/)'],
  [/^dotnet$/, '.NET (https://dotnet.microsoft.com/)'],
  [/^go$/, 'Go (https://go.dev/)'],
  [/^cargo$/, 'Rust (https://rustup.rs/)'],
];

export const runWithInterpreterFix = (runner: string): Pick<Cause, 'fix' | 'remedy'> => ({
  fix: msg('diagnosis.command.runner-fix', 'Start it with its interpreter, `{runner}`.', { runner }),
  remedy: {
    label: msg('remedy.runner', 'Run it with {runner}', { runner: shortPath(runner) }),
    change: { kind: 'runner', to: runner },
  },
});

function explainMissing({ command = '', firstWord, nearMatch }: Facts): Cause {
  if (BARE_ADDRESS.test(command)) {
    const to = `http://${command}`;
    return {
      cause: msg('diagnosis.command.address', '`{command}` was treated as a command.', { command }),
      fix: msg('diagnosis.command.address-fix', 'An address must start with http:// or https://. Use `{url}`.', {
        url: to,
      }),
      remedy: addressRemedy('url', to),
    };
  }
  if (firstWord) {
    return {
      cause: msg('diagnosis.command.one-word', '`{command}` was given as one word, and no program has that name.', {
        command,
      }),
      fix: msg(
        'diagnosis.command.one-word-fix',
        'The command is only `{firstWord}`. In a config file, put the arguments in `args`. On a command line, put them outside the quotes.',
        { firstWord },
      ),
      remedy: { label: msg('remedy.split', 'Split into command and arguments'), change: { kind: 'split' } },
    };
  }
  const cause = msg('diagnosis.command.not-found', 'The command `{command}` was not found.', { command });
  if (nearMatch) {
    const remedy = commandRemedy(nearMatch);
    return {
      cause,
      fix: msg('diagnosis.command.near-match-fix', 'Use `{nearMatch}`, which exists on this machine.', { nearMatch }),
      remedy,
    };
  }
  const source = INSTALL_SOURCES.find(([name]) => name.test(command))?.[1];
  const install = source
    ? msg('diagnosis.command.install-fix', 'Install {source}, or give the full path of the command.', { source })
    : msg('diagnosis.command.not-found-fix', 'Check its spelling, install it, or give its full path.');
  return { cause, fix: sentences(install, msg('diagnosis.command.no-aliases', 'Shell aliases do not work here.')) };
}

function explainUnrunnable({ executable = '', shebang }: Facts, code: string | undefined): Cause {
  if (code === 'EACCES') {
    const run = `chmod +x ${shellWord(executable)}`;
    return {
      cause: msg('diagnosis.command.not-executable', '`{executable}` is not executable.', { executable }),
      fix: msg('diagnosis.command.not-executable-fix', 'Give it permission to run.'),
      run,
    };
  }
  if (shebang?.endsWith('\r')) {
    const cause = msg('diagnosis.command.crlf', 'The `#!` line of `{executable}` has a Windows line ending.', {
      executable,
    });
    return { cause, fix: msg('diagnosis.command.crlf-fix', 'Save the file with LF line endings.') };
  }
  return {
    cause: shebang
      ? msg('diagnosis.command.no-interpreter', '`{executable}` needs `{shebang}`, which does not exist.', {
          executable,
          shebang,
        })
      : msg('diagnosis.command.unknown-interpreter', '`{executable}` needs an interpreter that does not exist.', {
          executable,
        }),
    fix: msg(
      'diagnosis.command.no-interpreter-fix',
      'Correct its `#!` line. If it belongs to a virtual environment that was moved, create the environment again.',
    ),
  };
}

function explainCommand({ failure, attempt: { facts } }: Evidence): Cause {
  const { command = '', runner, executable } = facts;
  if (runner)
    return {
      cause: msg('diagnosis.command.script', '`{command}` is a script, and cannot be started by itself.', { command }),
      ...runWithInterpreterFix(runner),
    };
  const isKnown = command && (failure.code === 'ENOENT' || (failure.code === 'EACCES' && executable));
  if (!isKnown)
    return {
      cause: failureText(failure),
      fix: msg('diagnosis.command.fix', 'Check that the command is a program that you have permission to run.'),
    };
  return executable ? explainUnrunnable(facts, failure.code) : explainMissing(facts);
}

function workingFolderFix({ cwd = '', homeFolder }: Facts): Pick<Cause, 'fix' | 'remedy'> {
  if (/[\\/]~([\\/]|$)/.test(cwd)) return { fix: TILDE_FIX, remedy: homeFolder ? folderRemedy(homeFolder) : undefined };
  return {
    fix: msg('diagnosis.no-cwd.fix', 'Create the folder, or correct `--cwd` (`cwd` in a config file).'),
    remedy: { label: msg('remedy.no-cwd', 'Start without that folder'), change: { kind: 'no-cwd' } },
  };
}

export function diagnoseSpawn(evidence: Evidence): Diagnosis {
  const { failure, attempt } = evidence;
  const { cwd, searched, runner } = attempt.facts;
  if (failure.code === 'ENOTDIR') {
    return {
      rule: 'cwd-not-found',
      step: 'resolve',
      cause: cwd
        ? msg('diagnosis.no-cwd', 'The working folder `{cwd}` does not exist.', { cwd })
        : failureText(failure),
      ...workingFolderFix(attempt.facts),
    };
  }
  const details = listDetails(
    [FOLDER_LABEL, cwd],
    [msg('diagnosis.detail.path', 'PATH searched'), runner ? undefined : searched?.join(', ')],
  );
  return { rule: 'command-not-found', step: 'resolve', ...explainCommand(evidence), details };
}
