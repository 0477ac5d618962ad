import { extname } from 'node:path';
import { errorText } from '@mcp-inspect/i18n';
import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { type ExportFormat, exportFile, EXPORT_FORMATS as FORMATS, perform } from '@mcp-inspect/inspector';
import { type MaskedSecret, secretLabel } from '@mcp-inspect/trace';
import { Option } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError, cleanUpOnSignal } from '../exit.ts';
import { printStderr } from '../output/terminal.ts';

interface Options {
  format?: ExportFormat;
  output: string;
  mask: boolean;
}

function describeMasking(masked: MaskedSecret[] | undefined): string {
  if (!masked) return t('Secrets in frames and output are not masked.');
  if (masked.length === 0) return t('Found no likely secret to mask. Read it before you share it.');
  const lines = masked.map(({ what: kind, count, events: [first] }) => {
    const what = secretLabel(kind);
    return `  ${first ? t('{what}: {count, plural, one {# place} other {# places}}, first in event {first}', { what, count, first }) : t('{what}: {count, plural, one {# place} other {# places}}', { what, count })}`;
  });
  return [t('Masked these likely secrets. Others may remain, so read it before you share it.'), ...lines].join('\n');
}

async function run(path: string, { output, mask, format: givenFormat }: Options): Promise<void> {
  const format = givenFormat ?? FORMATS.find((each) => extname(output).toLowerCase() === `.${each}`);
  if (!format)
    throw new Error(
      t("Give --format, or end the output's name with one of {extensions}.", { extensions: `.${FORMATS.join(', .')}` }),
    );
  const stopping = new AbortController();
  cleanUpOnSignal(async () => stopping.abort());
  const { masked, problem } = await perform(exportFile, environment, {
    path,
    output,
    format,
    mask,
    signal: stopping.signal,
  });
  if (problem) printStderr(translate(problem), 'yellow');
  printStderr(joinSentences(t('Wrote {output}.', { output }), describeMasking(masked)));
}

export const define: DefineCommand = (command) =>
  command
    .argument('<trace>')
    .requiredOption('--output <file>', t('where to write it'))
    .addOption(new Option('--format <format>', t("by default, that of the output's extension")).choices(FORMATS))
    .option('--no-mask', t('keep likely secrets in frames and output'))
    .action((path: string, options: Options) =>
      run(path, options).catch((error) => {
        throw new CommandError(t('Cannot export {path}. {reason}', { path, reason: errorText(error) }));
      }),
    );
