import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';

const MAX_SUGGESTIONS = 5;

/** Whether at most one letter is missing, extra or wrong, or two adjacent letters are swapped. */
export function isWithinOneTypo(word: string, name: string): boolean {
  let at = 0;
  while (at < word.length && word[at] === name[at]) at++;
  const [typed, meant] = [word.slice(at), name.slice(at)];
  const swapped = typed.charAt(1) + typed.charAt(0) + typed.slice(2);
  return [typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1));
}

const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_.-]+/);

/** The names that are closest to a mistyped one. `createTask`, `creat_task` and `task_create` all find `create_task`. */
export function similarNames(typed: string, names: string[]): string[] {
  const words = wordsOf(typed);
  const tests = [
    (name: string[]) => isWithinOneTypo(words.join(''), name.join('')),
    (name: string[]) =>
      words.every((word) =>
        name.some((each) => each.includes(word) || (word.length > 3 && isWithinOneTypo(word, each))),
      ),
    (name: string[]) => name.every((each) => words.includes(each)),
  ];
  const found = tests.map((test) => names.filter((name) => name && test(wordsOf(name))));
  return found.find((each) => each.length > 0)?.slice(0, MAX_SUGGESTIONS) ?? [];
}

/** A question that names the likely tools, if there are any. */
export function suggestTools(typed: string, tools: { id: string }[]): string | undefined {
  const similar = similarNames(
    typed,
    tools.map(({ id }) => id),
  );
  const names = similar.map((name) => clip(name)).join(', ');
  return names ? t('Did you mean {names}?', { names }) : undefined;
}
