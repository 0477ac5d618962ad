import { readFileSync } from 'node:fs';
import type { DefineCommand } from '../command-table.ts';
import { distPath } from '../installation.ts';
import { printPart } from '../output/terminal.ts';

export const define: DefineCommand = (command) =>
  command.action(() => printPart(readFileSync(distPath('../skills/mcp-inspect/SKILL.md'), 'utf8')));
