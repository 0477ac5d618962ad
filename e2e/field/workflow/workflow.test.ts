import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { docBlock } from '../../support/ci-doc.ts';
import { installed } from '../../support/field.ts';
import { folderWith } from '../../support/folders.ts';
import { repoRoot, runProcess } from '../../support/index.ts';

const WORKFLOW = docBlock('yaml');
const INSTALL_TIMEOUT_MS = 600_000;

const lint = (input) =>
  runProcess([installed('workflow/bin/actionlint'), '-shellcheck', installed('workflow/bin/shellcheck'), '-'], {
    input,
  });

test('actionlint accepts the documented workflow, and would notice a mistake in it', async () => {
  expect(await lint(WORKFLOW)).toEqual({ code: 0, stdout: '', stderr: '' });
  const { code, stdout } = await lint(
    WORKFLOW.replace('cancelled()', 'canceled()').replace('"$GITHUB_PATH"', '$GITHUB_PATH'),
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/undefined function "canceled"/);
  expect(stdout).toMatch(/SC2086/);
});

test(
  "the workflow's install step puts a working mcp-inspect on the PATH",
  async () => {
    const [, script] = /name: Install mcp-inspect\n +run: \|\n((?: {10}.*\n)+)/.exec(WORKFLOW);
    const placeholder = 'https://github.com/OWNER/mcp-inspect.git#COMMIT';
    expect(script).toContain(placeholder);
    const commit = (await runProcess(['git', 'rev-parse', 'HEAD'], { cwd: repoRoot })).stdout.trim();
    const cwd = folderWith({ path: '' });
    const env = {
      RUNNER_TEMP: cwd,
      GITHUB_PATH: join(cwd, 'path'),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    };
    const local = script.replace(placeholder, `${pathToFileURL(repoRoot)}#${commit}`);
    const install = await runProcess(['bash', '-e', '-c', local], { cwd, env });
    expect(install.code, install.stderr).toBe(0);

    const bin = readFileSync(env.GITHUB_PATH, 'utf8').trim();
    const PATH = [bin, process.env.PATH].join(delimiter);
    const used = await runProcess(['bash', '-e', '-c', 'command -v mcp-inspect; mcp-inspect check --demo'], {
      cwd,
      env: { PATH, MCP_INSPECT_HOME: cwd },
    });
    expect(used).toMatchObject({ code: 0, stdout: expect.stringContaining(join(bin, 'mcp-inspect')) });
    expect(used.stdout).toMatch(/Checked \d+ tools/);
  },
  INSTALL_TIMEOUT_MS,
);
