import { autocompletion, type CompletionContext } from '@codemirror/autocomplete';
import { type Diagnostic, linter } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';
import { translate } from '@mcp-inspect/i18n/translate';
import { findSyntaxProblem, formatPath, MAX_NESTING, nestingDepth, pathAtOffset, rangeFinder } from '@mcp-inspect/json';
import { keyCompletions, valueCompletions } from '@mcp-inspect/schema';
import { validateSafely } from '../data/validation.ts';

function complete(schema: string | undefined, context: CompletionContext) {
  const text = context.state.doc.toString();
  const typed = context.matchBefore(/"[^"]*|[\w.-]+/);
  if (schema === undefined || (!typed && !context.explicit) || nestingDepth(text) > MAX_NESTING) return null;
  const quotesBefore = (typed ? text.slice(0, typed.from) : '').replace(/\\./g, '').split('"').length - 1;
  const isAfterString = quotesBefore % 2 === 1;
  if (isAfterString && !context.explicit) return null;
  const from = typed && !isAfterString ? typed.from : context.pos;
  const { path, atKey } = pathAtOffset(text, context.pos);
  const closingQuote = text[from] === '"' && from < context.pos && text[context.pos] === '"' ? 1 : 0;
  const options = (atKey ? keyCompletions : valueCompletions)(schema, path).map((option) => ({
    ...option,
    detail: option.detail && translate(option.detail),
    apply(view: EditorView, _option: unknown, start: number, end: number) {
      const insert = option.label + (atKey && text[end + closingQuote] !== ':' ? ': ' : '');
      view.dispatch({
        changes: { from: start, to: end + closingQuote, insert },
        selection: { anchor: start + insert.length },
      });
    },
  }));
  return { from, options };
}

async function diagnose(schema: string | undefined, view: EditorView): Promise<Diagnostic[]> {
  const { doc } = view.state;
  const text = doc.toString();
  if (text.trim() === '') return [];
  const syntax = findSyntaxProblem(text);
  if (syntax) {
    const to = Math.min(syntax.offset + 1, text.length);
    return [{ from: Math.max(0, to - 1), to, severity: 'error', message: translate(syntax.message) }];
  }
  if (schema === undefined || nestingDepth(text) > MAX_NESTING) return [];
  const violations = (await validateSafely(schema, text, () => view.state.doc === doc)) ?? [];
  const rangeOf = rangeFinder(text);
  return violations.map(({ path, message }) => ({
    ...rangeOf(path),
    severity: 'warning',
    message: path.length > 0 ? `${formatPath(path)}: ${translate(message)}` : translate(message),
  }));
}

/** Editor extensions that mark syntax errors. With a schema, they also offer completions and mark violations. */
export const completionAndLinting = (schema: string | undefined) => [
  autocompletion({ override: [(context) => complete(schema, context)], icons: false }),
  linter((view) => diagnose(schema, view), { delay: 300 }),
];
