// Modules keep their labels in constants, so all that shows text is loaded after the language is set.
import { chooseLanguage } from './language/choose.ts';
import { sessionNameIn } from './session/session-flag.ts';

/** With `--session`, these are passed on before the command table and its libraries are loaded. `run` passes on the rest. */
const QUICK_COMMANDS = ['call', 'read', 'prompt', 'send', 'list', 'describe', 'log', 'answer'];

async function main(words: string[]): Promise<void> {
  const argv = await chooseLanguage(words);
  if (!argv) return;
  const session = QUICK_COMMANDS.includes(argv[0] ?? '') ? sessionNameIn(argv) : undefined;
  try {
    if (session === undefined) await (await import('./run.ts')).run(argv);
    else await (await import('./session/forward.ts')).forward(session, argv);
  } catch (error) {
    await (await import('./run.ts')).reportError(error, argv);
  }
}

// At the file size limit, a write should fail with an error. Without this handler, some libraries end the process.
process.on('SIGXFSZ', () => {});

void main(process.argv.slice(2));
