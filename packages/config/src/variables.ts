import type { VariableSyntax } from './hosts.ts';

export interface Reference {
  /** As it is written in the file. */
  text: string;
  kind: 'variable' | 'input' | 'file' | 'path';
  name: string;
  fallback?: string;
}

const SYNTAXES: Record<VariableSyntax, [Reference['kind'], RegExp]> = {
  '${V}': ['variable', /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/],
  $V: ['variable', /\$([A-Za-z_]\w*)/],
  '%V%': ['variable', /%([A-Za-z_]\w*)%/],
  '${env:V}': ['variable', /\$\{env:([^}]+)\}/],
  '{env:V}': ['variable', /\{env:([^}]+)\}/],
  '${{ secrets.V }}': ['variable', /\$\{\{\s*secrets\.(\w+)\s*\}\}/],
  '${input:id}': ['input', /\$\{input:([^}]+)\}/],
  '${file:path}': ['file', /\$\{file:([^}]+)\}/],
  '{file:path}': ['file', /\{file:([^}]+)\}/],
  '${workspaceFolder}': ['path', /\$\{(workspaceFolder|workspaceFolderBasename|userHome|pathSeparator|\/)\}/],
};

/**
 * Expands references in one pass, so that a value which looks like a reference is not expanded again. Earlier syntaxes
 * win.
 */
export function expand(text: string, syntaxes: VariableSyntax[], valueFor: (reference: Reference) => string): string {
  if (syntaxes.length === 0) return text;
  const patterns = syntaxes.map((syntax) => SYNTAXES[syntax]);
  const any = new RegExp(patterns.map(([, pattern]) => pattern.source).join('|'), 'g');
  return text.replace(any, (found) => {
    const [kind, pattern] = patterns.find(([, each]) => each.exec(found)?.[0] === found) as (typeof patterns)[number];
    const [, name = '', fallback] = pattern.exec(found) ?? [];
    return valueFor({ text: found, kind, name, fallback });
  });
}
