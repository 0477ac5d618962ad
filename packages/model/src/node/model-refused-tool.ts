// Which tool a provider meant when it refused a request's schemas.
import { sliceAt } from '@mcp-inspect/json';
import type { ModelTool } from '../types.ts';

/** As in `tools[2].function`, `tools.2.custom`, `tools[0].function_declarations[2]` and LM Studio's `"path": [2,`. */
const POSITIONS = [
  /function_?declarations(?:\[|\.)(\d+)/i,
  /\btools(?:\[|\.)(\d+)/,
  /"path":\s*\[\s*(\d+),\s*"function"/,
];

/** What llama.cpp's grammar builder and strict validators are known to refuse, the likeliest first. */
const SUSPECTS: [inError: RegExp, inSchema: RegExp][] = [
  [/pattern|grammar|regex/i, /"pattern"\s*:\s*"(?:[^^"]|(?:[^"\\]|\\.){0,500}[^$\\]")/],
  [/pattern|grammar|regex|escape/i, /"pattern"\s*:\s*"(?:[^"\\]|\\.){0,500}\\\\[dwsbDWS]/],
  [/grammar|repetition/i, /"max(?:Length|Items)"\s*:\s*\d{4,}/],
  [/\bref|recurs/i, /"\$ref"/],
];

export function refusedTool(
  error: string,
  tools: readonly ModelTool[],
): { name: string; isGuess: boolean } | undefined {
  const quoted = [...error.matchAll(/['"`]([^'"`\s]{1,100})['"`]/g)].map((match) => match[1] ?? '');
  const afterWord = [...error.matchAll(/\b(?:function|tool)[\s:\\]+['"`]?([\w-]+)/gi)].map((match) => match[1]);
  const named = tools.find(({ name }) => afterWord.includes(name));
  const position = POSITIONS.map((pattern) => pattern.exec(error)?.[1]).find((digits) => digits !== undefined);
  const certain = tools[Number(position)] ?? named ?? (tools.length === 1 ? tools[0] : undefined);
  if (certain) return { name: certain.name, isGuess: false };

  const schemas = tools.map(({ name, definition }) => ({ name, schema: sliceAt(definition, ['inputSchema']) ?? '{}' }));
  const keywords = [...quoted, ...(error.match(/\$\w+|\b[a-z]+[A-Z]\w+/g) ?? [])];
  // Kimi names only a place inside the schema.
  const place = /At path '([^']+)'/.exec(error)?.[1]?.split('.');
  const places = place?.join() === 'root' ? keywords.map((word) => [word]) : place ? [place] : [];
  const tests = [
    ...places.map((path) => (_: string, schema: string) => sliceAt(schema, path) !== undefined),
    ...quoted.map((word) => (name: string) => name === word),
    ...keywords.map((word) => (_: string, schema: string) => schema.includes(`"${word}"`)),
    ...SUSPECTS.filter(([inError]) => inError.test(error)).map(
      ([, inSchema]) =>
        (_: string, schema: string) =>
          inSchema.test(schema),
    ),
  ];
  const matches = tests.map((test) => schemas.filter(({ name, schema }) => test(name, schema)));
  // What every tool has points at none of them.
  const isTelling = ({ length }: unknown[]) => length > 0 && length < tools.length;
  const fewest =
    matches.slice(0, places.length).find(isTelling) ?? matches.filter(isTelling).sort((a, b) => a.length - b.length)[0];
  return fewest?.[0] && { name: fewest[0].name, isGuess: true };
}
