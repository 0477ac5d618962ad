// Annotations, which GitHub Actions shows on a run's summary and beside the lines of a pull request.

import { isAbsolute, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Finding } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { absolutePath, caller, perCaller } from '../caller.ts';
import { formatFinding } from './findings.ts';
import { inGithubActions } from './github-actions.ts';
import { oneLine, printable, printStderr, printWorkflowCommand } from './terminal.ts';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  /** May be text that was styled for the terminal. */
  message: string;
  file?: string;
  line?: number;
}

const MAX_PER_LEVEL = 50;
const MAX_TITLE_LENGTH = 200;
const MAX_MESSAGE_LENGTH = 4000;
const ANNOTATED_COMMANDS = ['check', 'test', 'diff', 'exercise', 'eval'];

const escapeData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent).replaceAll('##[', '##\\u005b');
const escapeProperty = (text: string) => escapeData(text).replace(/[:,]/g, encodeURIComponent);
const clean = (text: string, most: number) => clip(printable(maskGivenSecrets(stripVTControlCharacters(text))), most);

/** GitHub takes a path from the root of the repository, whatever the step's working folder is. */
function pathInRepository(file: string): string | undefined {
  const path = relative(absolutePath(caller().env.GITHUB_WORKSPACE || '.'), absolutePath(file));
  return path.split(sep)[0] === '..' || isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
}

export function formatAnnotation({ level, title, message, file, line }: Annotation): string {
  const path = file && pathInRepository(file);
  const properties = Object.entries({
    file: path,
    line: path && line && String(line),
    title: oneLine(clean(title, MAX_TITLE_LENGTH)),
  }).flatMap(([key, value]) => (value ? `${key}=${escapeProperty(value)}` : []));
  return `::${level} ${properties.join(',')}::${escapeData(clean(message, MAX_MESSAGE_LENGTH))}`;
}

const counts = perCaller(() => ({ error: 0, warning: 0, notice: 0 }));

/** Does nothing outside GitHub Actions. */
export function annotate(annotation: Annotation): void {
  if (!inGithubActions()) return;
  const count = ++counts()[annotation.level];
  if (count <= MAX_PER_LEVEL) printWorkflowCommand(formatAnnotation(annotation));
  else if (count === MAX_PER_LEVEL + 1)
    printStderr(t('Only the first {most} of a kind become annotations. The report has all.', { most: MAX_PER_LEVEL }));
}

/** What fails the command is an error, whatever its severity. Other hints are left out. */
export function annotateFindings(findings: Finding[], fails: (finding: Finding) => boolean): void {
  for (const finding of findings) {
    if (!fails(finding) && finding.severity === 'hint') continue;
    const message = formatFinding(finding, caller().stderr, true);
    annotate({ level: fails(finding) ? 'error' : 'warning', title: `mcp-inspect: ${finding.rule}`, message });
  }
}

/** For a command that ended before it had a verdict, as when the server does not start. */
export function annotateCommandError(command: string | undefined, { message }: Error): void {
  if (ANNOTATED_COMMANDS.includes(command ?? ''))
    annotate({ level: 'error', title: `mcp-inspect ${command}`, message });
}
