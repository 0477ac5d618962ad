import { ENV, FILE_NAME, type Proposal } from '@mcp-inspect/calls';
import { environmentOf } from '@mcp-inspect/calls/node';
import type { CallOutcome } from '@mcp-inspect/client';
import { t } from '@mcp-inspect/i18n/translate';
import { checkSaving, perform, type ServerSession, saveCall, viewOf } from '@mcp-inspect/inspector';
import { clip, compact, formatPath, sliceAt, toPointer } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { caller, callerPath } from '../caller.ts';
import { CommandError, EXIT } from '../exit.ts';
import { printStderr } from '../output/terminal.ts';

const MAX_SHOWN = 600;

export function requireSavable(name: string): void {
  if (!name.trim()) throw new CommandError(t('--save needs a name for the test.'));
  perform(checkSaving, undefined, { path: callerPath(FILE_NAME), name });
}

/** What the user must do or know before the test can pass on a new server. */
function adviceFor({ references, warnings }: Proposal, values: Map<string, string>): string[] {
  const chosen = references.filter((reference) => reference.chosen);
  const unset = new Set(chosen.flatMap(({ name }) => (name.startsWith(ENV) && !values.has(name) ? name : [])));
  const open = warnings.filter(({ path }) => !chosen.some((each) => toPointer(each.path) === toPointer(path)));
  return [
    ...[...unset].map((name) =>
      t('A secret was kept out of the file. Set the variable {name} before you run the tests.', {
        name: name.slice(ENV.length),
      }),
    ),
    ...open.map(({ path }) =>
      t(
        '{place} is saved as it was sent, and a new server may not know that id. If another call makes it, save that call first, in the same session.',
        { place: formatPath(path) },
      ),
    ),
  ];
}

function describeSaved(name: string, source: string): string {
  const [params, ...rest] = ['params', 'answers', 'expect', 'capture'].map((key) => {
    const json = sliceAt(source, [key]);
    return json && `  ${key}: ${clip(maskGivenSecrets(compact(json)), MAX_SHOWN)}`;
  });
  const heading = t('Saved “{name}” in {path}.', { name: name.trim(), path: FILE_NAME });
  return [heading, params?.includes('${') && params, ...rest].filter(Boolean).join('\n');
}

/** Call this before the call is made. The function that it returns saves the call, and gives the exit code. */
export function prepareSaving(session: ServerSession, name: string, expectError = false) {
  const view = viewOf(session);
  return (outcome: CallOutcome, exitCode: number): number => {
    const status = outcome.verdict?.fault ? undefined : outcome.verdict?.status;
    const isError = status === 'error' || status === 'tool error';
    if (outcome.failure || (status !== 'ok' && !isError)) {
      printStderr(t('Not saved, because the call got no valid reply.'), 'yellow');
      return exitCode;
    }
    // Otherwise a slip or a bug would become what the test demands.
    if (isError !== expectError) {
      printStderr(
        isError
          ? t('Not saved, because the call failed. If it is meant to fail, add --expect-error.')
          : t('Not saved, because the call succeeded and --expect-error was given.'),
        'yellow',
      );
      return isError ? exitCode : EXIT.fault;
    }
    const values = environmentOf(session.client.target, caller());
    const { proposal, source } = perform(saveCall, view, {
      path: callerPath(FILE_NAME),
      name,
      seq: outcome.seq,
      values,
    });
    printStderr(describeSaved(name, source));
    for (const advice of adviceFor(proposal, values)) printStderr(advice, 'yellow');
    return EXIT.ok;
  };
}
