import { constants, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { languageOfCommand } from '@mcp-inspect/diagnosis';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { findCommand, isFile } from './find-command.ts';

const MAX_BYTES = 200_000_000;
/** These programs only run another program, which may be written in any language. */
const WRAPPERS = /^(docker|podman|nerdctl|kubectl|ssh|wsl|cmd|env|(ba|da|z)?sh|pwsh|powershell|mise|pixi)(\.exe)?$/i;
/** Text that each toolchain leaves in a binary. Rust is last, because other runtimes may contain Rust code. */
const SIGNATURES = {
  go: 'Go buildinf:',
  dotnet: 'DOTNET_ROOT',
  python: '_MEIPASS',
  node: 'NODE_OPTIONS',
  rust: '/rustc/',
};

/** The language of a compiled server or of a script's interpreter, where the command line does not show it. */
export function programLanguage(target: CommandTarget): string | undefined {
  if (languageOfCommand([target.command, ...target.args]) || WRAPPERS.test(basename(target.command))) return undefined;
  const file = findCommand(target, constants.X_OK);
  if (!file || !isFile(file, constants.R_OK) || statSync(file).size > MAX_BYTES) return undefined;
  const bytes = readFileSync(file);
  const shebang = /^#!(.*)/.exec(bytes.toString('latin1', 0, 300))?.[1];
  if (shebang) return languageOfCommand(shebang.trim().split(/\s+/));
  return Object.entries(SIGNATURES).find(([, mark]) => bytes.includes(mark))?.[0];
}
