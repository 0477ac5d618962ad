import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SWITCHES } from '../../apps/cli/src/language/flag.ts';
import { widthOf } from '../../apps/cli/src/output/width.ts';
import { runCli } from '../support/cli.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo } from '../support/paths.ts';
import { targets } from '../support/targets.ts';

const CHINESE = /[\u4e00-\u9fff]/;
const onChineseSystem = { env: { MCP_INSPECT_LANG: undefined, LANGUAGE: undefined, LC_ALL: 'zh_CN.UTF-8' } };
const FAILED_START = ['--', ...targets.faulty, '--exit-at-start', '7'];

test('the flag goes before the variable, and the variable before the system', async () => {
  const heading = async (flags: string[], MCP_INSPECT_LANG?: string) => {
    const env = { ...onChineseSystem.env, MCP_INSPECT_LANG };
    return (await runCli(['list', 'tools', '--demo', ...flags], { env })).stdout.split(' ')[0];
  };
  expect([await heading([]), await heading([], 'en'), await heading(['--lang', 'zh-CN'], 'en')]).toEqual([
    '工具',
    'Tools',
    '工具',
  ]);
});

test('an unknown language is refused in the flag, and ignored in the variable', async () => {
  expect(await runCli(['list', '--demo', '--lang', 'fr'])).toMatchObject({
    code: 1,
    stderr: '--lang cannot be "fr". The languages are en and zh-CN.\n',
  });
  const env = { MCP_INSPECT_LANG: 'fr', LC_ALL: 'C' };
  expect(await runCli(['--version'], { env })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is ignored'),
  });
});

test('--lang after the server’s command reaches the server', async () => {
  const server = [process.execPath, '-e', 'console.error(process.argv.join())', '--', '--lang', 'zh-CN'];
  const { stderr } = await runCli(['list', '--', ...server]);
  expect(stderr).toContain(',--lang,zh-CN');
  expect(stderr).not.toMatch(CHINESE);
});

test('the search for --lang knows which of the page’s options take a value', async () => {
  const options = [...(await runCli(['--help'])).stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)];
  expect(options.length).toBeGreaterThan(20);
  expect(options.filter(([, flag = '', value]) => SWITCHES.test(flag) === !!value).map(([, flag]) => flag)).toEqual([]);
});

test('JSON and JUnit stay English until a language is named, and the official output always', async () => {
  const calls = [{ name: 'a', method: 'tools/list' }];
  const cwd = folderWith({ 'mcp-inspect.json': { version: 1, calls } });
  async function reports(flags: string[]) {
    const options = { ...onChineseSystem, cwd };
    const check = await runCli(['check', '--json', ...flags, ...FAILED_START], options);
    const run = await runCli(['test', '--json', '--junit', 'out.xml', ...flags, ...FAILED_START], options);
    expect(run.stderr).toMatch(CHINESE);
    return [check.stdout, run.stdout, readFileSync(join(cwd, 'out.xml'), 'utf8')].map((text) => CHINESE.test(text));
  }
  expect(await reports([])).toEqual([false, false, false]);
  expect(await reports(['--lang', 'zh-CN'])).toEqual([true, true, true]);

  const official = await runCli(['--cli', 'no-such-program', '--method', 'tools/list'], {
    env: { MCP_INSPECT_LANG: 'zh-CN' },
  });
  expect(JSON.parse(official.stderr).error.message).toContain('no such command');
});

test('help fits 80 columns, and the columns of exercise line up', async () => {
  const help = (await runCli(['call', '--help'], onChineseSystem)).stdout;
  expect(help).toMatch(CHINESE);
  expect(help.split('\n').filter((line) => widthOf(line) > 80)).toEqual([]);

  const { stdout } = await runCli(['exercise', 'trusting', '--', ...targets.careless], onChineseSystem);
  const starts = [...stdout.matchAll(/^(.*? {2})(正常|边界|错误) {2}/gm)].map(([, start = '']) => start);
  expect(new Set(starts.map(({ length }) => length)).size, 'cells of several lengths').toBeGreaterThan(1);
  expect(new Set(starts.map(widthOf)).size).toBe(1);
});

test('a trace of version 0.1.0, which has no codes, reads in Chinese', async () => {
  const { stdout } = await runCli(['log', inRepo('e2e/contract/fixtures/inputs/faults.jsonl')], onChineseSystem);
  expect(stdout).toMatch(/服务器.*退出码.*3/);
  expect(stdout).not.toMatch(/The server exited|No reply to/);
});

test('help and a failed start use full-width punctuation, with no space beside it', async () => {
  const help = (await runCli(['--help'], onChineseSystem)).stdout;
  expect(help).toMatch(/^用法：mcp-inspect /);
  expect(help).not.toMatch(/\S （/);
  const { stderr } = await runCli(['list', ...FAILED_START], onChineseSystem);
  expect(stderr).toMatch(/^ {2}解决方法：\S/m);
  expect(stderr).not.toMatch(/[\u4e00-\u9fff]: /);
});
