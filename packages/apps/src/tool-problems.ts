// What a tool's `_meta` alone shows to be wrong.
import { msg } from '@mcp-inspect/i18n';
import { asObject, asString, clip, type PlainObject } from '@mcp-inspect/json';
import { APP_MIME_TYPE, viewUriOf } from '@mcp-inspect/protocol';
import { error, warning } from './problem.ts';
import type { AppProblem } from './report.ts';

const linkSnippet = (uri: string) => `"_meta": { "ui": { "resourceUri": ${JSON.stringify(clip(uri))} } }`;
const NAME_THE_VIEW = msg('app.fix-link', 'Name the view in _meta.ui.resourceUri of the tool.');

export const NO_LINK = error(msg('app.no-link', 'The tool names no view.'), NAME_THE_VIEW, {
  snippet: linkSnippet('ui://my-server/view.html'),
});

/** The tool's view, if hosts would read it. */
export function linkedUri(tool: PlainObject): string | undefined {
  const uri = viewUriOf(tool);
  return uri?.startsWith('ui://') ? uri : undefined;
}

export function chatGptOnlyProblem(tool: PlainObject): AppProblem | undefined {
  const template = asString(asObject(tool._meta)['openai/outputTemplate']);
  if (template === undefined || viewUriOf(tool) !== undefined) return undefined;
  return warning(
    msg(
      'app.chatgpt-only',
      'The tool names its view only in openai/outputTemplate, which is for ChatGPT. Other hosts show no view.',
    ),
    msg(
      'app.fix-chatgpt-only',
      'Also name it in _meta.ui.resourceUri, serve it as {type}, and use the MCP Apps bridge in place of window.openai.',
      { type: APP_MIME_TYPE },
    ),
    { snippet: linkSnippet(template) },
  );
}

/** The tool tries to name a view, and no host would find it. */
export function linkProblem(tool: PlainObject): AppProblem | undefined {
  const uri = viewUriOf(tool);
  if (linkedUri(tool) || chatGptOnlyProblem(tool)) return undefined;
  if (uri !== undefined) {
    return error(
      msg('app.wrong-scheme', 'The address of the view, "{uri}", does not start with ui://, so hosts do not read it.', {
        uri: clip(uri),
      }),
      msg('app.fix-scheme', 'Serve the HTML as a resource whose URI starts with ui://, and name that URI.'),
      { snippet: linkSnippet('ui://my-server/view.html') },
    );
  }
  const meta = asObject(tool._meta);
  const places = { '_meta.': meta, '_meta.ui.': asObject(meta.ui), 'meta.ui.': asObject(asObject(tool.meta).ui) };
  for (const [prefix, members] of Object.entries(places)) {
    const [key, value] = Object.entries(members).find(([, each]) => asString(each)?.startsWith('ui://')) ?? [];
    if (key === undefined) continue;
    const cause = msg('app.misplaced-link', 'The tool names its view in {place}, where hosts do not look.', {
      place: clip(prefix + key),
    });
    return error(cause, NAME_THE_VIEW, { snippet: linkSnippet(String(value)) });
  }
  return undefined;
}

const RESOURCE_KEYS = ['csp', 'permissions', 'domain'];

/** Mistakes that do not stop the view from being found. */
export function toolMetaProblems(tool: PlainObject): AppProblem[] {
  const ui = asObject(asObject(tool._meta).ui);
  const problems = RESOURCE_KEYS.filter((key) => (ui[key] ?? undefined) !== undefined).map((key) =>
    warning(
      msg('app.key-on-tool', 'Hosts ignore _meta.ui.{key} on a tool.', { key }),
      msg('app.fix-key-on-tool', 'Move it to _meta.ui of the content that resources/read returns for the view.'),
    ),
  );
  const visibility = ui.visibility ?? ['model'];
  const isValid =
    Array.isArray(visibility) &&
    visibility.length > 0 &&
    visibility.every((each) => each === 'model' || each === 'app');
  if (isValid) return problems;
  const invalid = warning(
    msg(
      'app.bad-visibility',
      '_meta.ui.visibility is not a list of "model", "app" or both, so hosts may hide the tool.',
    ),
    msg('app.fix-visibility', 'Write "model" to offer the tool to the model, and "app" to let a view call it.'),
    { snippet: '"visibility": ["model", "app"]' },
  );
  return [...problems, invalid];
}
