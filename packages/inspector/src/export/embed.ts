/** Escapes `<`, which in JSON occurs only in strings, so that no text can close the script element. */
export const escapeForScript = (json: string): string => json.replaceAll('<', '\\u003c');

/** The element in which the page looks for a language. */
export const embedTranslations = (language: string, json: string): string =>
  `<script type="application/json" id="translations-${language}">${escapeForScript(json)}</script>\n`;
