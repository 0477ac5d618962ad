import { t } from '@mcp-inspect/i18n/translate';
import { findGivenSecrets, isCoreList, LIST_KINDS, type ListKind } from '@mcp-inspect/protocol';
import { diffCatalogs, type EntryChange, type Lists, secretLabel } from '@mcp-inspect/trace';
import { CommandError, EXIT } from '../exit.ts';
import { annotate } from '../output/annotations.ts';
import { inGithubActions } from '../output/github-actions.ts';
import { writeReport } from '../output/report-file.ts';
import { print, printable, printJson, printStderr } from '../output/terminal.ts';
import { baselineText, lineFinder } from './baseline.ts';
import { changesAsJson, formatChange, formatChanges } from './format-changes.ts';
import type { Catalog } from './read-catalog.ts';

export interface ReportOptions {
  /** The file that is compared with. */
  path: string;
  json?: boolean;
  failOn: 'breaking' | 'change';
  /** The command that makes the other side the baseline. */
  updateCommand: string;
}

function warn(message: string, file: string): void {
  printStderr(message, 'yellow');
  annotate({ level: 'warning', title: 'mcp-inspect diff', message, file });
}

/** Says what only one side knows, and returns its names. */
function reportNotCompared(
  before: Lists,
  after: Lists,
  { path, failOn, updateCommand }: ReportOptions,
): (keyof Lists)[] {
  const kinds = LIST_KINDS.filter(
    (kind) => (before[kind]?.length && !after[kind]) || (after[kind]?.length && !before[kind]),
  );
  if (kinds.length > 0)
    warn(t('Not compared, as only one side lists them: {kinds}.', { kinds: kinds.join(', ') }), path);
  const sides = [before.instructions, after.instructions];
  // A change to the instructions never breaks, so by default they are worth a word only if there are some.
  if (!sides.includes(undefined) || (failOn === 'breaking' && !sides.some(Boolean))) return kinds;
  warn(
    after.instructions === undefined
      ? t('The instructions were not compared, as the second file does not hold them.')
      : t('The instructions were not compared, as {path} does not hold them. A baseline does: {command}', {
          path,
          command: updateCommand,
        }),
    path,
  );
  return [...kinds, 'instructions'];
}

/** Compares, prints, and returns the exit code. */
export function reportChanges({ lists: before, source, text }: Catalog, after: Lists, options: ReportOptions): number {
  const { path, json, failOn, updateCommand } = options;
  // Most servers have no extension, so two empty lists of one do not count as something to compare.
  const counts = (kind: ListKind) => isCoreList(kind) || before[kind]?.length || after[kind]?.length;
  if (!LIST_KINDS.some((kind) => before[kind] && after[kind] && counts(kind)))
    throw new CommandError(t('The two hold no list of the same kind, so there is nothing to compare.'));
  const notCompared = reportNotCompared(before, after, options);
  const changes = diffCatalogs(before, after, { withRewrites: failOn === 'change' });
  if (json) printJson(changesAsJson(changes, notCompared));
  else print(formatChanges(changes));

  const fails = ({ breaking }: EntryChange) => breaking || failOn === 'change';
  const advice =
    (source === 'baseline' || failOn === 'change') &&
    t('If this is intended, update the baseline and commit it: {command}', { command: updateCommand });
  if (inGithubActions() && changes.length > 0) {
    const lineOf = text === undefined ? undefined : lineFinder(text, before);
    for (const change of changes)
      annotate({
        level: fails(change) ? 'error' : 'notice',
        title: 'mcp-inspect diff',
        message: [formatChange(change, printable), fails(change) && advice].filter(Boolean).join('\n'),
        file: path,
        // Looked up only for the annotations that are printed.
        get line() {
          return lineOf?.(change);
        },
      });
  }
  // A baseline that was written from a trace or a list may lack a part, where every change would then pass.
  const hasGap =
    failOn === 'change' &&
    source === 'baseline' &&
    notCompared.some((part) => before[part] === undefined && after[part]?.length);
  if (hasGap) {
    const message = t('{path} does not hold all that the server has, so a change could be missed.', { path });
    printStderr(message, 'red');
    annotate({ level: 'error', title: 'mcp-inspect diff', message: `${message}\n${advice}`, file: path });
  }
  if (!changes.some(fails) && !hasGap) return EXIT.ok;
  if (advice) printStderr(advice);
  return EXIT.fault;
}

/** Writes the baseline, and prints how it differs from the one that it replaces. */
export function updateBaseline(before: Catalog | undefined, after: Lists, { path, json }: ReportOptions): number {
  const text = baselineText(after);
  // Git on Windows may have checked the file out with CRLF.
  const isSame = text === before?.text?.replaceAll('\r\n', '\n');
  if (!isSame) writeReport(path, text);
  const changes = diffCatalogs(before?.lists ?? {}, after, { withRewrites: true });
  if (json) printJson(changesAsJson(changes, []));
  else if (changes.length > 0) print(formatChanges(changes));
  const [secret] = findGivenSecrets(text);
  if (secret)
    warn(
      t('{path} holds a secret that the server repeats: {what}. Do not commit it.', {
        path,
        what: secretLabel(secret.what),
      }),
      path,
    );
  const done = isSame ? t('{path} is up to date.', { path }) : t('Wrote the baseline {path}.', { path });
  if (json) printStderr(done);
  else print(printable(done));
  return EXIT.ok;
}
