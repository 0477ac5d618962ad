import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../support/check.ts';
import { attachToDebugpy, lineWith, stayPaused, withShortTimeout } from '../../support/debuggers.ts';
import { freePort } from '../../support/events.ts';
import { installed, type PythonSdk, uvRun } from '../../support/field.ts';
import { inRepo, runCli, startCli, tempDir } from '../../support/index.ts';
import { readEvents } from '../../support/traced.ts';
import { soon } from '../../support/vitest.ts';

const SERVER = inRepo('e2e/field/python/server.py');

test.each<[PythonSdk, string]>([
  ['mcp1', 'in the editor'],
  ['mcp2', 'breakpoint'],
  ['fastmcp', 'in the editor'],
])(
  'a call to %s paused in debugpy past its timeout gives its result: %s',
  async (sdk, how) => {
    const [port, trace] = [await freePort(), join(tempDir(), 'trace.jsonl')];
    const debugpy = ['python', '-m', 'debugpy', '--listen', `127.0.0.1:${port}`, '--wait-for-client'];
    const options = withShortTimeout(uvRun(sdk, ...debugpy, SERVER, sdk, how), { PYTHONPATH: installed('debugpy') });
    const cli = startCli(['call', 'divide', 'a=84', 'b=2', '--json', '--trace', trace, ...options]);
    onTestFinished(async () => void (await cli.stop()));
    await cli.waitFor('stderr', new RegExp(`under debugpy, on port ${port}`));
    const editor = await soon(() => attachToDebugpy(port));
    onTestFinished(() => void editor.detach());
    await stayPaused();
    await editor.run(SERVER, how === 'breakpoint' ? [] : [lineWith(SERVER, 'return Share(')]);
    const { name, resume } = await editor.paused();
    expect(name).toBe('divide');
    await stayPaused();
    resume();

    const { code, stdout, stderr } = await cli.finished;
    expect([code, JSON.parse(stdout).structuredContent.quotient]).toEqual([0, 42]);
    expect(stderr).toMatch(/Calls do not time out.*\n.*Remote Attach/);
    expect(stderr).not.toContain('slow-call');
    expect(readEvents(trace).filter(({ type }) => type === 'process-start')).toHaveLength(1);
    expect(readEvents(trace).find(({ type }) => type === 'ready').revision).toBe(
      sdk === 'mcp1' ? '2025-11-25' : '2026-07-28',
    );
    expect((await check(['--fail-on', 'warning', trace])).code).toBe(0);
  },
  120_000,
);

test.each<PythonSdk>(['mcp1', 'mcp2', 'fastmcp'])('breakpoint() in %s with no debugger is explained', async (sdk) => {
  const options = withShortTimeout(uvRun(sdk, SERVER, sdk, 'breakpoint'));
  const { code, stderr } = await runCli(['call', 'divide', 'a=84', 'b=2', ...options]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/pdb cannot work over stdio.*\n.*debugpy/);
});
