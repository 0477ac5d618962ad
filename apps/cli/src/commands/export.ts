import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { countOf } from '@mcp-inspect/i18n/units';
import { exportTrace } from '@mcp-inspect/inspector/export/export-trace';
import { requireFitsInHtml } from '@mcp-inspect/inspector/export/html';
import type { ExportFormat } from '@mcp-inspect/inspector/traces/trace-contract';
import { Conversation } from '@mcp-inspect/trace/conversation';
import type { MaskedSecret } from '@mcp-inspect/trace/format';
import { TraceReader } from '@mcp-inspect/trace/node/trace-reader';
import { TraceView } from '@mcp-inspect/trace/view/trace-view';
import { Option } from 'commander';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { distPath, VERSION } from '../installation.ts';
import { remark } from '../output/terminal.ts';

const FORMATS: ExportFormat[] = ['html', 'har', 'jsonl'];

interface Options {
  format?: ExportFormat;
  output: string;
  mask: boolean;
}

/** A failure leaves what was at `path` as it was. */
async function writeWhole(path: string, pieces: AsyncIterable<string>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { mode: 0o600 }));
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

function describeMasking(masked: MaskedSecret[] | undefined): string {
  if (!masked) return 'Secrets in frames and output are not masked.';
  if (masked.length === 0) return 'Found no likely secret to mask. Read it before you share it.';
  const lines = masked.map(({ what, count, events: [first] }) => {
    return `  ${what}: ${countOf(count, 'place')}${first ? `, first in event ${first}` : ''}`;
  });
  return ['Masked these likely secrets. Others may remain, so read it before you share it.', ...lines].join('\n');
}

async function run(path: string, { output, mask, format: named }: Options): Promise<void> {
  const format = named ?? FORMATS.find((each) => extname(output).toLowerCase() === `.${each}`);
  if (!format) throw new Error(`give --format, or end the output's name with one of .${FORMATS.join(', .')}`);
  const [input, existing] = [
    statSync(path, { bigint: true }),
    statSync(output, { bigint: true, throwIfNoEntry: false }),
  ];
  if (existing?.ino === input.ino && existing.dev === input.dev)
    throw new Error('the output would replace the trace. Give it another name.');
  if (format === 'html') requireFitsInHtml(Number(input.size));

  const conversation = new Conversation();
  const checks = format === 'html' ? await import('@mcp-inspect/checks/findings') : undefined;
  const findings = checks && new checks.Findings(conversation, { deep: true });
  const reader = await TraceReader.open(path, conversation.add);
  try {
    const header = await reader.readHeader();
    while (await reader.readSlice()) await findings?.caughtUp();
    await reader.readToEnd();
    const source = { header, view: new TraceView(conversation, reader), findings, problem: reader.problem };
    const installation = { version: VERSION, viewerFolder: distPath('viewer') };
    const { masked, pieces } = await exportTrace(source, { format, mask }, installation);
    // A pipe or a device must be written to, not replaced.
    await (existing && !existing.isFile() ? pipeline(pieces, createWriteStream(output)) : writeWhole(output, pieces));
    if (source.problem) remark(source.problem, 'yellow');
    remark(`Wrote ${output}. ${describeMasking(masked)}`);
  } finally {
    await reader.close();
  }
}

export const define: DefineCommand = (command) =>
  command
    .argument('<trace>')
    .requiredOption('--output <file>', 'where to write it')
    .addOption(new Option('--format <format>', "by default, that of the output's extension").choices(FORMATS))
    .option('--no-mask', 'keep likely secrets in frames and output')
    .action((path: string, options: Options) =>
      run(path, options).catch((error) => {
        throw new CommandError(`Cannot export ${path}: ${error.message}`);
      }),
    );
