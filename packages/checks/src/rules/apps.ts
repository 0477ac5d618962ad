// MCP Apps: what can be seen of a view without a browser.
import {
  type AppProblem,
  blockedInHtml,
  chatGptOnlyProblem,
  cspProblems,
  domainProblem,
  HOST_PROFILES,
  handshakeProblem,
  lengthForHost,
  linkedUri,
  linkProblem,
  longResultProblem,
  readViewResource,
  toolMetaProblems,
  unreadable,
  type ViewResource,
} from '@mcp-inspect/apps';
import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { asString, clip, type PlainObject } from '@mcp-inspect/json';
import { failureText } from '@mcp-inspect/protocol';
import { type Conversation, describeMessage } from '@mcp-inspect/trace';
import type { Source } from '../finding.ts';
import { eachTool, eachToolResult, inMessage } from '../locations.ts';
import type { Rule, RuleContext, Watcher } from '../rule.ts';
import { quoted } from '../wording.ts';

const APPS: Source = {
  title: verbatim('MCP Apps, 2026-01-26'),
  url: 'https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx',
};
const HOST_REPORTS: Source = { title: msg('check.source.app-reports', "Reports by Claude's users, August 2026") };

type Found = (AppProblem | undefined)[];

function toReports(found: Found, about: Translatable, subject: string) {
  return found.flatMap((problem) => {
    if (!problem) return [];
    const { cause, fix, snippet } = problem;
    const group = [subject, cause.code, cause.params?.key, cause.params?.origin].filter(Boolean).join(' ');
    return { group, message: sentences(about, cause), fix: sentences(fix, !!snippet && verbatim(`\`${snippet}\``)) };
  });
}

const aboutTool = (label: string) => msg('check.app.tool', 'Tool {label}:', { label });

const inTools = (find: (tool: PlainObject) => Found) =>
  eachTool(({ id, value, label, report }) => {
    if (!value._meta && !value.meta) return;
    for (const each of toReports(find(value), aboutTool(label), id)) report(['_meta'], each);
  });

const toolWithView = (catalog: Conversation['catalog'], uri: string | undefined) =>
  uri?.startsWith('ui://') && catalog.entries('tools').find(({ value }) => linkedUri(value) === uri);

/** Makes a `watch` over each reply to a read of a resource that a tool names as its view. */
const inViews =
  (find: (view: Pick<ViewResource, 'html' | 'ui' | 'problem'>) => Found) =>
  ({ conversation: { catalog }, report }: RuleContext): Watcher => ({
    reply(placement, frame) {
      const { message, request, verdict } = placement;
      const uri = request.message.method === 'resources/read' ? asString(request.message.params.uri) : undefined;
      const tool = toolWithView(catalog, uri);
      if (!uri || !tool || verdict.status === 'pending') return;
      const view =
        message.result === undefined
          ? { ui: {}, problem: unreadable(uri, clip(describeMessage(message).english)) }
          : readViewResource(uri, message.result, catalog.find('resources', uri)?.value);
      const location = {
        ...inMessage(placement, frame, verdict.path),
        subject: { kind: 'tools', id: tool.id } as const,
      };
      for (const each of toReports(find(view), aboutTool(quoted(tool.id)), uri)) report({ ...location, ...each });
    },
  });

export const appRules: Rule[] = [
  {
    id: 'app-not-linked',
    severity: 'error',
    summary: msg(
      'check.app-not-linked.summary',
      'A tool names its view in the wrong place, or by a URI that is not `ui://`.',
    ),
    source: APPS,
    review: inTools((tool) => [linkProblem(tool)]),
  },
  {
    id: 'app-chatgpt-only',
    severity: 'hint',
    summary: msg('check.app-chatgpt-only.summary', 'A tool names its view only in `openai/outputTemplate`.'),
    source: APPS,
    review: inTools((tool) => [chatGptOnlyProblem(tool)]),
  },
  {
    id: 'app-unreadable',
    severity: 'error',
    summary: msg('check.app-unreadable.summary', "A tool's view cannot be read, is empty, or has the wrong MIME type."),
    source: APPS,
    watch: (context) => ({
      ...inViews(({ problem }) => (problem?.cause.code === 'app.too-long' ? [] : [problem]))(context),
      abandon({ seq, request, failure }) {
        const { rows, catalog } = context.conversation;
        const row = rows.rowOf(request);
        const uri = rows.method(row) === 'resources/read' ? rows.name(row) : undefined;
        const tool = failure.kind === 'timeout' && toolWithView(catalog, uri);
        if (!uri || !tool) return;
        for (const each of toReports([unreadable(uri, failureText(failure))], aboutTool(quoted(tool.id)), uri))
          context.report({ seq, subject: { kind: 'tools', id: tool.id }, ...each });
      },
    }),
  },
  {
    id: 'app-ignored-meta',
    severity: 'warning',
    summary: msg(
      'check.app-ignored-meta.summary',
      '`csp`, `permissions`, `domain` or `visibility` is in the wrong place, or has the wrong form.',
    ),
    source: APPS,
    review: inTools(toolMetaProblems),
    watch: inViews(({ ui }) => cspProblems(ui)),
  },
  {
    id: 'app-blocked-file',
    severity: 'error',
    summary: msg(
      'check.app-blocked-file.summary',
      "A view's HTML loads a file by a relative address, or from an undeclared origin.",
    ),
    source: APPS,
    watch: inViews(({ html, ui }) => blockedInHtml(html ?? '', ui)),
  },
  {
    id: 'app-no-handshake',
    severity: 'warning',
    summary: msg(
      'check.app-no-handshake.summary',
      "A view's HTML has no `ui/initialize`, and loads no script that could send it.",
    ),
    source: APPS,
    watch: inViews(({ html }) => (html ? [handshakeProblem(html)] : [])),
  },
  {
    id: 'app-domain',
    severity: 'warning',
    summary: msg('check.app-domain.summary', "A view's `domain` does not have the form that Claude requires."),
    source: HOST_REPORTS,
    watch: inViews(({ ui }) => [domainProblem(ui, HOST_PROFILES.spec)]),
  },
  {
    id: 'app-long-result',
    severity: 'warning',
    summary: msg('check.app-long-result.summary', 'A result is too long for Claude to give it to the view.'),
    source: HOST_REPORTS,
    watch: eachToolResult(({ subject, text, label, report }, { conversation }) => {
      const mayBeLong = text.length > (HOST_PROFILES.claude.maxResultLength ?? 0);
      if (!mayBeLong || !linkedUri(conversation.catalog.find('tools', subject.id)?.value ?? {})) return;
      const found = [longResultProblem(lengthForHost(text), HOST_PROFILES.spec)];
      for (const each of toReports(found, aboutTool(label), subject.id)) report([], each);
    }),
  },
];
