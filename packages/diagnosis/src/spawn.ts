import { shellWord } from '@mcp-inspect/protocol/shell';
import type { Facts } from '@mcp-inspect/trace/facts';
import type { Cause, Clues, Diagnosis } from './diagnosis.ts';

const BARE_ADDRESS = /^(localhost|127\.0\.0\.1|\[::1\]):\d+(\/\S*)?$/i;
const COMES_WITH: [command: RegExp, source: string][] = [
  [/^uvx?$/, 'uv (https://docs.astral.sh/uv/)'],
  [/^(node|npx|npm)$/, 'Node.js (https://nodejs.org/)'],
  [/^(python[\d.]*|py)$/, 'Python (https://www.python.org/)'],
];

export const runWith = (runner: string): Pick<Cause, 'fix' | 'remedy'> => ({
  fix: `Start it with its interpreter, \`${runner}\`.`,
  remedy: { label: `Run it with ${briefPath(runner)}`, change: { kind: 'runner', to: runner } },
});

/** Enough of a path to fit on a button. */
export const briefPath = (path: string): string => /(?<=[\\/])[^\\/]+([\\/][^\\/]+){2}$/.exec(path)?.[0] ?? path;

function explainMissing({ command = '', firstWord, nearMatch }: Facts): Cause {
  if (BARE_ADDRESS.test(command)) {
    const to = `http://${command}`;
    return {
      cause: `\`${command}\` was taken for a command.`,
      fix: `An address starts with its scheme: \`${to}\`.`,
      remedy: { label: `Connect to ${to}`, change: { kind: 'url', to } },
    };
  }
  if (firstWord) {
    return {
      cause: `\`${command}\` was given as one word, and no program has that name.`,
      fix: `The command is only \`${firstWord}\`. Arguments belong in \`args\` in a config file, and outside the quotes on a command line.`,
      remedy: { label: 'Split into command and arguments', change: { kind: 'split' } },
    };
  }
  const cause = `The command \`${command}\` was not found.`;
  if (nearMatch) {
    const remedy = { label: `Use ${briefPath(nearMatch)}`, change: { kind: 'command', to: nearMatch } } as const;
    return { cause, fix: `\`${nearMatch}\` does exist here: use that.`, remedy };
  }
  const source = COMES_WITH.find(([name]) => name.test(command))?.[1];
  const install = source ? `Install ${source}` : 'Check its spelling, install it';
  return { cause, fix: `${install}, or give its full path. No shell runs here, so aliases do not apply.` };
}

function explainUnrunnable({ executable = '', shebang }: Facts, code: string | undefined): Cause {
  if (code === 'EACCES') {
    const run = `chmod +x ${shellWord(executable)}`;
    return { cause: `\`${executable}\` is not executable.`, fix: 'Give it permission to run.', run };
  }
  if (shebang?.endsWith('\r')) {
    const cause = `The \`#!\` line of \`${executable}\` has a Windows line ending.`;
    return { cause, fix: 'Save the file with LF line endings.' };
  }
  return {
    cause: `\`${executable}\` needs ${shebang ? `\`${shebang}\`` : 'an interpreter'}, which does not exist.`,
    fix: 'Correct its `#!` line. If it belongs to a virtual environment that was moved, create that again.',
  };
}

function explainCommand({ failure, attempt: { facts } }: Clues): Cause {
  const { command, runner, executable } = facts;
  if (runner) return { cause: `\`${command}\` is a script, and cannot be started by itself.`, ...runWith(runner) };
  const isKnown = command && (failure.code === 'ENOENT' || (failure.code === 'EACCES' && executable));
  if (!isKnown) return { cause: failure.message, fix: 'Check that the command names a program that you may run.' };
  return executable ? explainUnrunnable(facts, failure.code) : explainMissing(facts);
}

export function diagnoseSpawn(clues: Clues): Diagnosis {
  const { failure, attempt } = clues;
  const { cwd, searched, runner } = attempt.facts;
  if (failure.code === 'ENOTDIR') {
    return {
      rule: 'cwd-not-found',
      step: 'resolve',
      cause: cwd ? `The working folder \`${cwd}\` does not exist.` : failure.message,
      fix: 'Create the folder, or correct `--cwd` (`cwd` in a config file).',
      remedy: { label: 'Start without that folder', change: { kind: 'no-cwd' } },
    };
  }
  const details: Cause['details'] = [
    ['Folder', cwd],
    ['PATH searched', runner ? undefined : searched?.join(', ')],
  ];
  return { rule: 'command-not-found', step: 'resolve', ...explainCommand(clues), details };
}
