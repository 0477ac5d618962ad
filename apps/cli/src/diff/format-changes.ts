import { t, translate } from '@mcp-inspect/i18n/translate';
import { arrayText, clip, compact, objectText, splitAtDifference } from '@mcp-inspect/json';
import { type Detail, type EntryChange, summarizeChanges } from '@mcp-inspect/trace';
import { oneLine, styled } from '../output/terminal.ts';

const NOUNS = {
  tools: 'tool',
  resources: 'resource',
  templates: 'template',
  prompts: 'prompt',
  skills: 'skill',
  events: 'event',
};
const SIGNS = { added: '+', removed: '-', changed: '~' };

const mark = (breaking: boolean) => (breaking ? `  ${styled(t('BREAKING'), 'red')}` : '');

/** Formats a value. A long value is shortened to the part that differs from `other`. */
function formatValue(value: string | undefined, other: string | undefined): string[] {
  if (value === undefined) return [];
  const [start, differing, end] = splitAtDifference(compact(value), other && compact(other));
  return [clip(start, 130) + clip(differing, 200) + clip(end, 40)];
}

function formatDetail({ path, message, breaking, before, after }: Detail): string {
  const values = [...formatValue(before, after), ...formatValue(after, before)].join(' → ');
  const text = `${path && `${path}: `}${translate(message)}${values && ` ${values}`}`;
  return `    ${styled(oneLine(text), breaking ? undefined : 'dim')}${mark(breaking)}`;
}

export function formatChanges(changes: EntryChange[]): string {
  const lines = changes.flatMap(({ kind, id, change, breaking, details }) => [
    `${SIGNS[change]} ${NOUNS[kind]} ${styled(oneLine(id), 'bold')} ${change}${mark(breaking && details.length === 0)}`,
    ...details.map(formatDetail),
  ]);
  return [...lines, ...(lines.length > 0 ? [''] : []), t('{summary}.', { summary: summarizeChanges(changes) })].join(
    '\n',
  );
}

const objectWithRawJson = (plain: object, texts: Record<string, string | undefined>) =>
  objectText([
    ...Object.entries(plain).map(([key, value]) => [key, JSON.stringify(value)] as const),
    ...Object.entries(texts),
  ]);

export function changesAsJson(changes: EntryChange[]): string {
  const detailText = ({ path, message, breaking, before, after }: Detail) =>
    objectWithRawJson(
      { path, message: message.english, breaking },
      { before: before && compact(before), after: after && compact(after) },
    );
  const changeText = ({ kind, id, change, breaking, details }: EntryChange) =>
    objectWithRawJson(
      { kind: NOUNS[kind], name: id, change, breaking },
      { details: arrayText(details.map(detailText)) },
    );
  const breaking = changes.some((change) => change.breaking);
  return objectWithRawJson({ breaking }, { changes: arrayText(changes.map(changeText)) });
}
