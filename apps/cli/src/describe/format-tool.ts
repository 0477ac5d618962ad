import { joinPhrases, t, translate } from '@mcp-inspect/i18n/translate';
import { clip, compact, dedent, MAX_NESTING, membersOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { type OutlineLine, outlineOf } from '@mcp-inspect/schema/outline';
import { boundedText, MAX_CHARACTERS } from '../output/bounds.ts';
import { oneLine, printable, styled } from '../output/terminal.ts';

/** How much is shown: the characters of the tool's description and of any other text, and the levels of fields. */
interface Detail {
  description: number;
  text: number;
  depth: number;
}

const ALL: Detail = { description: Infinity, text: Infinity, depth: MAX_NESTING };
const LESS: Detail[] = [6, 4, 2, 1].map((depth) => ({ description: 3000, text: 200, depth }));

function formatField(line: OutlineLine, detail: Detail): string[] {
  const { depth, name, type, required, notes, defaultValue, description } = line;
  const short = (text: string) => clip(text.replace(/[\r\n]/g, ' '), detail.text);
  const facts = [
    name !== `| ${type}` && type,
    required && t('required'),
    ...notes.map(translate),
    defaultValue && t('default {value}', { value: defaultValue }),
  ].flatMap((fact) => (fact ? short(fact) : []));
  const margin = '  '.repeat(depth + 1);
  const head = `${margin}${styled(short(name) || '""', 'bold')}  ${printable(joinPhrases(facts))}`.trimEnd();
  return description?.trim() ? [head, `${margin}    ${styled(short(oneLine(description)), 'dim')}`] : [head];
}

function formatSchema(heading: string, schema: string, detail: Detail): string {
  const { notes, lines, isComplete } = outlineOf(schema, detail.depth);
  const isClosed = sliceAt(schema, ['additionalProperties']) === 'false' && lines.length > 0;
  const remarks = [...notes.map(translate), ...(isClosed ? [t('no other keys')] : [])].join(', ');
  return [
    styled(heading, 'bold') + printable(remarks && ` (${clip(oneLine(remarks), detail.text)})`),
    ...lines.flatMap((line) => formatField(line, detail)),
    ...(lines.length === 0 ? [`  ${t('The schema names no fields.')}`] : []),
    ...(isComplete ? [] : [`  ${t('More fields are left out. --json prints the whole schema.')}`]),
  ].join('\n');
}

/** By their names on the wire, which are also those in the server's source. */
function formatAnnotations(tool: string, detail: Detail): string {
  const members = ['annotations', 'execution'].flatMap((key) => membersOf(sliceAt(tool, [key])));
  const pairs = members
    .filter(([key, value]) => key !== 'title' && value !== 'null' && `${key} ${value}` !== 'taskSupport "forbidden"')
    .map(([key, value]) => `  ${printable(clip(`${oneLine(key)}: ${compact(value)}`, detail.text))}`);
  const none = `  ${t('None, so the tool may change or delete data.')}`;
  return [styled(t('Annotations'), 'bold'), ...(pairs.length > 0 ? pairs : [none])].join('\n');
}

function format(tool: string, detail: Detail): string {
  const name = stringAt(tool, ['name']) ?? '';
  const title = stringAt(tool, ['title']) ?? stringAt(tool, ['annotations', 'title']);
  const description = clip(dedent(stringAt(tool, ['description']) ?? ''), detail.description);
  const heading =
    styled(oneLine(name), 'bold') +
    (title && title !== name ? `  ${printable(clip(oneLine(title), detail.text))}` : '');
  const output = sliceAt(tool, ['outputSchema']);
  return [
    description ? `${heading}\n${printable(description).replace(/^(?=.)/gm, '  ')}` : heading,
    formatAnnotations(tool, detail),
    formatSchema(t('Arguments'), sliceAt(tool, ['inputSchema']) ?? '{}', detail),
    ...(output && output !== 'null' ? [formatSchema(t('Output'), output, detail)] : []),
  ].join('\n\n');
}

/** A tool's definition as text. Unless `full`, a long one loses the ends of its texts, and then its deepest fields. */
export function formatTool(tool: string, full = false): { text: string; isCut: boolean } {
  let text = format(tool, ALL);
  const isCut = !full && text.length > MAX_CHARACTERS;
  if (!isCut) return { text, isCut };
  for (const detail of LESS) if (text.length > MAX_CHARACTERS) text = format(tool, detail);
  return { text: boundedText(text), isCut };
}
