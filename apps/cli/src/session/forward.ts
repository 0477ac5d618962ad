// The caller's side of `--session`. It is all that such a command loads, so it imports nothing that shows text.
import { fstatSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { VERSION } from '../installation.ts';
import { chosenLanguage, givenLanguage } from '../language/choose.ts';
import { reach } from './reach.ts';
import { type CallerFacts, sendLine, type Task } from './wire.ts';

/** A file that an argument names, as in `@/dev/stdin`, `key=@/dev/stdin` or a shell's `<(…)`. */
const INPUT_PIPE = /(?:^|@|^--[\w-]+=)(\/dev\/(?:stdin|fd\/\d+))$/;

/** Only pipes that the command reads. Reading one that it writes would never end. */
function readPipes(argv: string[]): CallerFacts['pipes'] {
  const pipes: CallerFacts['pipes'] = {};
  for (const [at, word] of argv.entries()) {
    const path = INPUT_PIPE.exec(word)?.[1];
    const isOutput = [word, argv[at - 1]].some((each) => /^--(junit|trace)/.test(each ?? ''));
    try {
      if (path && !isOutput) pipes[path] ??= readFileSync(path === '/dev/stdin' ? 0 : path, 'base64');
    } catch {
      // The command reports a path that it cannot open.
    }
  }
  return pipes;
}

function describeCaller(argv: string[], isFile: boolean): CallerFacts {
  const { stdout, stderr } = process;
  // Opening stdin takes time, and matters only beside a terminal.
  const stdin = { isTTY: stderr.isTTY && process.stdin.isTTY };
  return {
    argv,
    cwd: process.cwd(),
    env: process.env,
    language: { name: chosenLanguage, isGiven: givenLanguage !== undefined },
    streams: {
      stdin,
      stdout: { isTTY: stdout.isTTY, columns: stdout.columns, isFile },
      stderr: { isTTY: stderr.isTTY, columns: stderr.columns },
    },
    pipes: readPipes(argv),
  };
}

function sendStdin(socket: Socket): void {
  process.stdin.setEncoding('utf8').on('data', (stdin: string) => sendLine(socket, { stdin }));
  process.stdin.on('end', () => sendLine(socket, { stdin: null }));
  socket.on('close', () => process.stdin.destroy());
}

/** Has the session's process run a command, and prints and exits as that does. Ending this process cancels it. */
export async function forward(name: string, argv: string[], task: Task = 'run'): Promise<void> {
  const isFile = fstatSync(1).isFile();
  let writeError: Error | undefined;
  const noteWriteError = (error: NodeJS.ErrnoException) => {
    // `| head` closes the pipe early, which is not an error.
    if (error.code !== 'EPIPE') writeError ??= error;
  };
  process.stdout.on('error', noteWriteError);
  process.stderr.on('error', () => {});
  // A start has a process to wait for, so it handles signals itself.
  if (task !== 'start') process.on('SIGINT', () => process.exit(130));
  const facts = describeCaller(argv, isFile);
  const unreached = await reach(name, {
    release: VERSION,
    request: () => ({ do: task, ...facts }),
    onReply({ stdout, stderr, wantsStdin, exit }, socket) {
      if (stderr) process.stderr.write(stderr);
      if (wantsStdin) sendStdin(socket);
      if (exit !== undefined) process.exitCode = exit;
      try {
        // Node's stream ignores a partial write to a file, so a full disk would go unnoticed.
        if (stdout) isFile ? writeFileSync(1, stdout) : process.stdout.write(stdout);
      } catch (error) {
        noteWriteError(error as Error);
      }
    },
  });
  if (unreached) throw (await import('./problems.ts')).explainProblem(name, unreached);
  if (writeError) (await import('../output/terminal.ts')).reportWriteFailure(writeError);
}
