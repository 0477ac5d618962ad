import type { Translatable } from '@mcp-inspect/i18n';
import type { Attempt } from '@mcp-inspect/trace';
import { dotnet } from './dotnet.ts';
import { go } from './go.ts';
import { jvm } from './jvm.ts';
import { fileName, type Language } from './known-cause.ts';
import { node } from './node.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

/** Python and Node come last, because their errors have the least distinct form. */
export const LANGUAGES = { go, rust, dotnet, jvm, python, node };
export type LanguageName = keyof typeof LANGUAGES;

/** Guesses the language from a command line, such as `go run` or `uv run server.py`. */
export function languageOfCommand(words: string[]): LanguageName | undefined {
  const names = Object.keys(LANGUAGES) as LanguageName[];
  return words
    .map((word) => fileName(word).replace(/\.(exe|cmd|bat)$/i, ''))
    .flatMap((word) => names.filter((name) => LANGUAGES[name].launcher.test(word)))[0];
}

export function languageOf({ start }: Attempt): Language | undefined {
  const name = start && (start.language ?? languageOfCommand([start.command, ...start.args]));
  return name && Object.hasOwn(LANGUAGES, name) ? LANGUAGES[name as LanguageName] : undefined;
}

/** Advice for the server's programming language. Undefined if the default advice (Python and Node) applies. */
export const languageFix = (attempt: Attempt, about: 'strayOutputFix' | 'encodingFix'): Translatable | undefined =>
  languageOf(attempt)?.[about];
