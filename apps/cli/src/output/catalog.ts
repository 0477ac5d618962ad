import { t } from '@mcp-inspect/i18n/translate';
import { asArray, asObject, asString, clip, type PlainObject } from '@mcp-inspect/json';
import type { ListKind } from '@mcp-inspect/protocol';
import type { CatalogEntry } from '@mcp-inspect/trace';
import { oneLine, printable, styled } from './terminal.ts';

const HEADINGS = {
  tools: t('Tools'),
  resources: t('Resources'),
  templates: t('Resource templates'),
  prompts: t('Prompts'),
  skills: t('Skills'),
  events: t('Events'),
};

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

/** Formats a list as readable text: each entry with its parameters and the start of its description. */
export function formatList(kind: ListKind, entries: CatalogEntry[]): string {
  const lines = entries.flatMap(({ id, value }) => {
    const signature = `  ${styled(oneLine(id) || t('(no name)'), 'bold')}${printable(oneLine(parameters(kind, value)))}`;
    const summary = oneLine(
      asString((kind === 'skills' ? asObject(value.frontmatter) : value).description)
        ?.trim()
        .split(/\n\s*\n/)[0] ?? '',
    );
    return summary ? [signature, `      ${styled(clip(summary, 160), 'dim')}`] : [signature];
  });
  return [`${HEADINGS[kind]} (${entries.length})`, ...lines].join('\n');
}
