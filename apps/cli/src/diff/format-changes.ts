import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { arrayText, clip, compact, objectText, splitAtDifference } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { type Detail, type EntryChange, summarizeChanges } from '@mcp-inspect/trace';
import { oneLine, type Style, styled } from '../output/terminal.ts';
import { reviewable } from './baseline.ts';

const NOUNS = {
  tools: 'tool',
  resources: 'resource',
  templates: 'template',
  prompts: 'prompt',
  skills: 'skill',
  events: 'event',
  instructions: 'instructions',
};
const nounLabels = () => ({
  tools: t('tool'),
  resources: t('resource'),
  templates: t('template'),
  prompts: t('prompt'),
  skills: t('skill'),
  events: t('event'),
  instructions: t('instructions'),
});
const changeLabels = () => ({ added: t('added'), removed: t('removed'), changed: t('changed') });
const SIGNS = { added: '+', removed: '-', changed: '~' };

type Styler = (text: string, style: Style | undefined) => string;

const mark = (breaking: boolean, style: Styler) => (breaking ? `  ${style(t('BREAKING'), 'red')}` : '');

/** Masks first, because a secret that has been cut is no longer recognized. */
const readable = (json: string) => maskGivenSecrets(reviewable(json));

/** Formats a value. A long value is shortened to the part that differs from `other`. */
function formatValue(value: string | undefined, other: string | undefined): string[] {
  if (value === undefined) return [];
  const [start, differing, end] = splitAtDifference(readable(value), other && readable(other));
  return [clip(start, 130) + clip(differing, 200) + clip(end, 40)];
}

function formatDetail({ path, message, breaking, before, after }: Detail, style: Styler): string {
  const values = [...formatValue(before, after), ...formatValue(after, before)].join(' → ');
  const text = `${path && `${path}: `}${translate(message)}${values && ` ${values}`}`;
  return `    ${style(oneLine(text), breaking ? undefined : 'dim')}${mark(breaking, style)}`;
}

export function formatChange({ kind, id, change, breaking, details }: EntryChange, style: Styler = styled): string {
  const noun = nounLabels()[kind];
  const subject = kind === 'instructions' ? style(noun, 'bold') : `${noun} ${style(oneLine(id), 'bold')}`;
  const heading = `${SIGNS[change]} ${subject} ${changeLabels()[change]}${mark(breaking && details.length === 0, style)}`;
  return [heading, ...details.map((detail) => formatDetail(detail, style))].join('\n');
}

export function formatChanges(changes: EntryChange[]): string {
  const lines = changes.map((change) => formatChange(change));
  return [...lines, ...(lines.length > 0 ? [''] : []), t('{summary}.', { summary: summarizeChanges(changes) })].join(
    '\n',
  );
}

const objectWithRawJson = (plain: object, texts: Record<string, string | undefined>) =>
  objectText([
    ...Object.entries(plain).map(([key, value]) => [key, JSON.stringify(value)] as const),
    ...Object.entries(texts),
  ]);

export function changesAsJson(changes: EntryChange[], notCompared: string[]): string {
  const detailText = ({ path, message, breaking, before, after }: Detail) =>
    objectWithRawJson(
      { path, message: translateForReport(message), breaking },
      { before: before && compact(before), after: after && compact(after) },
    );
  const changeText = ({ kind, id, change, breaking, details }: EntryChange) =>
    objectWithRawJson(
      { kind: NOUNS[kind], name: id, change, breaking },
      { details: arrayText(details.map(detailText)) },
    );
  const breaking = changes.some((change) => change.breaking);
  return objectWithRawJson(
    { breaking },
    {
      changes: arrayText(changes.map(changeText)),
      notCompared: notCompared.length > 0 ? JSON.stringify(notCompared) : undefined,
    },
  );
}
