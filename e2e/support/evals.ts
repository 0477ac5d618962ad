import { folderWith } from './folders.ts';
import { runCli } from './index.ts';
import type { Said } from './model.ts';

export const FINISH = {
  name: 'finish',
  prompt: 'Task 4 is finished.',
  expect: { calls: [{ tool: 'complete_task', arguments: { id: 4 } }] },
};
export const GREET = { name: 'greet', prompt: 'Good morning!', expect: { calls: [] } };

export const calling = (name: string, args = '{"id":4}'): Said => ({ calls: [{ name, arguments: args }] });

export const folderWithCases = (...evals: object[]) => folderWith({ 'mcp-inspect.json': { version: 1, evals } });

/** Runs `eval --json` on the demo server. */
export async function evalJson(cwd: string, args: string[]) {
  const result = await runCli(['eval', '--demo', '--json', ...args], { cwd });
  return { ...result, report: result.stdout && JSON.parse(result.stdout) };
}
