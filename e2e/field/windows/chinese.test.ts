// Code page 936, in which Python writes GBK.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { owned } from '../../support/vitest.ts';
import { windowsForFile } from './each-file.ts';
import { CLI, NODE, Windows } from './wine.ts';

const windows = windowsForFile();
windows.write({ '天气.py': readFileSync(new URL('gbk_server.py', import.meta.url)), '缺少.py': 'import mcp\n' });
const UTF8_MODE = ['-e', 'PYTHONUTF8=1'];

test("check finds Python's GBK, and the fix that it names works", async () => {
  const { stdout, code } = await windows.cli(['check', '--', 'python', '天气.py']);
  expect(stdout).toMatch(/not-utf8[\s\S]*PYTHONUTF8=1/);
  expect(code).toBe(6);
  const mended = await windows.cli(['call', 'weather', ...UTF8_MODE, '--', 'python', '天气.py']);
  expect(mended).toMatchObject({ code: 0, stdout: '北京晴\n' });
});

test('a traceback in GBK still gives the cause and a command for that Python', async () => {
  const { stderr } = await windows.cli(['list', '--', 'python', '缺少.py']);
  expect(stderr).toContain('Python cannot find the module `mcp`.');
  expect(stderr).toContain('Run: C:\\Python312\\python.exe -m pip install mcp');
  const mended = await windows.cli(['list', ...UTF8_MODE, '--', 'python', '缺少.py']);
  expect(mended.stderr).toContain('Where: C:\\我的 项目\\缺少.py, line 1');
});

test.each([
  ['zh_CN.UTF-8', /服务器/],
  ['zh_TW.UTF-8', /Usage:/],
])('with no variable for it, the terminal takes the language of a Windows in %s', async (LC_ALL, text) => {
  // Wine keeps the language that it was started in.
  const own = await owned(Promise.resolve(new Windows()));
  own.write({ 'no-locale.cjs': 'delete process.env.LC_ALL;' });
  const env = { MCP_INSPECT_LANG: undefined, LC_ALL };
  expect((await own.run([NODE, '--require', '.\\no-locale.cjs', CLI, '--help'], { env })).stdout).toMatch(text);
});
