// Asks a model to write cases for a catalog. Text for the model is in English, whatever the user's language.
import { type CaseContent, composeCase, parseCase } from '@mcp-inspect/calls';
import { errorText, msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { arrayText, endOfValue, findSyntaxProblem, itemsOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';
import { modelFailureText } from '@mcp-inspect/trace';
import { textPart } from '../parts.ts';
import { checkCase, type ListedTool } from './eval-plan.ts';
import type { CompleteOptions, Completer } from './model-options.ts';

export interface Drafted {
  cases: CaseContent[];
  rejected: Translatable[];
}

function draftPrompt(tools: ListedTool[], count: number): string {
  const keys = ['name', 'description', 'inputSchema'];
  const listed = tools.map(({ definition }) => objectText(keys.map((key) => [key, sliceAt(definition, [key])])));
  return [
    `An assistant has these tools:\n${arrayText(listed)}`,
    `Write ${count} test cases. Each is a message that a real user might send, and the first call that the assistant should make.`,
    'Write in the language of the descriptions. A message must not name a tool or copy its description. Prefer tools that are easy to confuse.',
    'Give only arguments whose exact value the message states. Include one message that needs no tool, with "calls": [].',
    'Answer with a JSON array and nothing else, in this form:',
    '[{"name": "a short name", "prompt": "the message", "calls": [{"tool": "TOOL", "arguments": {}}]}]',
  ].join('\n\n');
}

/** The objects with a prompt, wherever they are in the text. So prose, a code fence or a cut end loses nothing else. */
function* objectsIn(text: string): Generator<string> {
  const opening = /\{\s*"(name|prompt|calls)"/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const object = text.slice(found.index, endOfValue(text, found.index));
    if (findSyntaxProblem(object) || stringAt(object, ['prompt']) === undefined) continue;
    opening.lastIndex = found.index + object.length;
    yield object;
  }
}

/** Reads a model's answer. A draft is kept only if it is a valid case that fits the catalog. */
export function readDrafts(answer: string, tools: ListedTool[], count: number): Drafted {
  const drafted: Drafted = { cases: [], rejected: [] };
  for (const object of objectsIn(answer.slice(0, 100_000))) {
    if (drafted.cases.length >= count) break;
    const prompt = stringAt(object, ['prompt']) ?? '';
    const name = stringAt(object, ['name'])?.trim() || prompt;
    const reject = (reason: Translatable) =>
      drafted.rejected.push(msg('eval.draft-rejected', '“{name}”: {reason}', { name, reason }));
    const given = sliceAt(object, ['calls']) ?? sliceAt(object, ['expect', 'calls']);
    const calls = itemsOf(given).map((call) => ({
      tool: stringAt(call, ['tool']) ?? stringAt(call, ['name']) ?? '',
      arguments: sliceAt(call, ['arguments']),
    }));
    try {
      const content = { name, prompt, isDraft: true, never: [], answer: [] };
      const each = parseCase(composeCase({ ...content, calls: given?.startsWith('[') ? calls : undefined }));
      const [warning] = checkCase(each, tools);
      if (warning) reject(warning.text);
      else drafted.cases.push(each);
    } catch (error) {
      reject(errorText(error));
    }
  }
  return drafted;
}

export async function draftCases(
  model: Completer,
  tools: ListedTool[],
  count: number,
  options: Pick<CompleteOptions, 'recorder' | 'signal'>,
): Promise<Drafted> {
  if (tools.length === 0)
    throw new UserError(
      msg('eval.nothing-to-draft', 'The server offers a model no tools, so there is nothing to draft.'),
    );
  const { turn, failure } = await model.complete(
    { tools: [], messages: [{ role: 'user', parts: [textPart(draftPrompt(tools, count))] }] },
    { ...options, purpose: 'draft' },
  );
  if (failure?.code === 'cancelled') return { cases: [], rejected: [] };
  if (failure) throw new UserError(modelFailureText(failure));
  const drafted = readDrafts(turn.text, tools, count);
  if (drafted.cases.length + drafted.rejected.length > 0) return drafted;
  throw new UserError(
    msg(
      'eval.no-drafts',
      "The model's answer holds no case. You can read it in the log. Try again, or choose a larger model.",
    ),
  );
}
