import { t } from '@mcp-inspect/i18n/translate';
import { asArray, asObject, asString, clip, type PlainObject } from '@mcp-inspect/json';
import type { ListKind } from '@mcp-inspect/protocol';
import type { CatalogEntry } from '@mcp-inspect/trace';
import { isBounded, MAX_CHARACTERS, type OutputOptions, printBounded } from './bounds.ts';
import { oneLine, print, printable, printStderr, styled } from './terminal.ts';

const headings = () => ({
  tools: t('Tools'),
  resources: t('Resources'),
  templates: t('Resource templates'),
  prompts: t('Prompts'),
  skills: t('Skills'),
  events: t('Events'),
});

function parameters(kind: ListKind, value: PlainObject): string {
  if (kind === 'resources' || kind === 'templates' || kind === 'skills') return '';
  const { properties, required } = asObject(value.inputSchema);
  const names =
    kind !== 'prompts'
      ? Object.keys(asObject(properties)).map((name) => (asArray(required).includes(name) ? name : `${name}?`))
      : asArray(value.arguments)
          .map(asObject)
          .map((each) => `${asString(each.name)}${each.required ? '' : '?'}`);
  const modes = kind === 'events' ? asArray(value.delivery).flatMap((mode) => asString(mode) ?? []) : [];
  return `(${names.join(', ')})${modes.length > 0 ? ` ${modes.join(', ')}` : ''}`;
}

interface List {
  kind: ListKind;
  entries: CatalogEntry[];
}

/** Formats a list as readable text: each entry with its parameters and the start of its description. */
function formatList({ kind, entries }: List, withDescriptions: boolean): string {
  const lines = entries.flatMap(({ id, value }) => {
    const signature = `  ${styled(oneLine(id) || t('(no name)'), 'bold')}${printable(oneLine(parameters(kind, value)))}`;
    const summary = oneLine(
      asString((kind === 'skills' ? asObject(value.frontmatter) : value).description)
        ?.trim()
        .split(/\n\s*\n/)[0] ?? '',
    );
    return summary && withDescriptions ? [signature, `      ${styled(clip(summary, 160), 'dim')}`] : [signature];
  });
  return [`${headings()[kind]} (${entries.length})`, ...lines].join('\n');
}

/** A catalog that is too long loses its descriptions first, so that as many names as possible are shown. */
export function printLists(lists: List[], options: OutputOptions): void {
  const format = (withDescriptions: boolean) => lists.map((list) => formatList(list, withDescriptions)).join('\n\n');
  const whole = format(true) || t('The server declares no tools, resources or prompts.');
  if (whole.length <= MAX_CHARACTERS || !isBounded(options)) print(whole);
  else {
    const short = format(false);
    printBounded(short);
    if (short !== whole)
      printStderr(t('Descriptions are left out. --full prints them, and describe shows one tool.'), 'yellow');
  }
}
