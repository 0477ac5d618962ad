import { delimiter } from 'node:path';
import { shellWord } from '@mcp-inspect/protocol';
import { folderWith } from './folders.ts';
import { cliPath, tempDir } from './paths.ts';
import { runProcess } from './process.ts';

/** Runs lines in `sh` as a user would paste them, with the built binary on the PATH and one state folder. */
export function openShell(cwd = tempDir(), variables: Record<string, string> = {}) {
  const bin = folderWith({
    'mcp-inspect': `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(cliPath)} "$@"\n`,
  });
  const env = { ...variables, PATH: bin + delimiter + process.env.PATH, MCP_INSPECT_HOME: tempDir() };
  return (line: string) => runProcess(['sh', '-c', line], { cwd, env });
}
