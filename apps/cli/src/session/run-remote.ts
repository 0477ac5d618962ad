import { AsyncLocalStorage } from 'node:async_hooks';
import { findLanguageWith, type LanguageSetting, t } from '@mcp-inspect/i18n/translate';
import { rememberSecretsOfProcess } from '@mcp-inspect/protocol';
import { type Command, CommanderError } from 'commander';
import { findCallersWith } from '../caller.ts';
import { CommandError, EXIT } from '../exit.ts';
import { languageSetting } from '../language/load.ts';
import { addClientOptions } from '../options/client.ts';
import { addTargetOptions } from '../options/target.ts';
import { flushOutput, printStderr } from '../output/terminal.ts';
import { reportError, run } from '../run.ts';
import { givenFlags } from './given-flags.ts';
import type { RemoteCaller } from './remote-caller.ts';
import type { CallerFacts, Task } from './wire.ts';
import { connectSession } from './with-shared.ts';

const current = new AsyncLocalStorage<{ caller: RemoteCaller; language: LanguageSetting }>();
findCallersWith(() => current.getStore()?.caller);
findLanguageWith(() => current.getStore()?.language);

let fixedOptions: string[] | undefined;

/** Refuses the options that say how to start a server or what to declare to it, since the session has settled those. */
function refuseFixedOptions(command: Command, name: string): void {
  // Without the option, the word `--session` was some other option's value, and the command would start a server here.
  if (command.opts().session === undefined) throw new CommandError(t('Put --session NAME before any --.'));
  fixedOptions ??= addClientOptions(addTargetOptions(command.createCommand())).options.flatMap(({ long }) =>
    long && long !== '--timeout' ? long : [],
  );
  const given = givenFlags(command);
  const flags = given.filter((flag) => fixedOptions?.includes(flag));
  if (flags.length > 0)
    throw new CommandError(
      t('{flags} cannot be used with --session, because the server is already set up. Use "session start" for that.', {
        flags: flags.join(', '),
      }),
    );
  if (given.includes('--trace'))
    throw new CommandError(
      t(
        '--trace cannot be used with --session, which has its own trace. Read it with: mcp-inspect log --session {name}',
        {
          name,
        },
      ),
    );
}

/** Commander would write to this process's streams, and end it at a usage error. */
function prepareCommand(command: Command, caller: RemoteCaller): void {
  command
    .exitOverride()
    .configureOutput({ writeOut: (text) => caller.stdout.write(text), writeErr: (text) => caller.stderr.write(text) })
    .hook('preAction', () => refuseFixedOptions(command, caller.served.name));
}

/** An argument may hold a secret of the caller's, which an export must mask as it does those of this process. */
function rememberSecrets({ env }: CallerFacts): void {
  const own = Object.entries(env).filter(([name, value]) => value !== process.env[name]);
  rememberSecretsOfProcess([], Object.fromEntries(own), {});
}

/** Runs a command for a terminal. Whatever goes wrong, it ends only that command. */
export function runRemote(caller: RemoteCaller, task: Task): Promise<void> {
  const { argv, language } = caller.facts;
  return current.run({ caller, language: languageSetting(language.name, language.isGiven) }, async () => {
    try {
      rememberSecrets(caller.facts);
      await (task === 'run' ? run(argv, (command) => prepareCommand(command, caller)) : connectSession(task));
    } catch (thrown) {
      if (thrown instanceof CommanderError) caller.exitCode = thrown.exitCode;
      else
        await reportError(thrown, argv).catch((bug) => {
          printStderr(String(bug?.stack ?? bug), 'red');
          caller.exitCode = EXIT.usage;
        });
    }
    flushOutput();
    caller.finish();
  });
}
