import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '@mcp-inspect/checks/browser';
import { runCli } from './cli.ts';
import { inRepo, tempDir } from './paths.ts';

/** Runs `check --json`. `said(rule)` is all that the rule said, one occurrence to a line. */
export async function check(args: readonly string[]) {
  const { code, stdout, stderr } = await runCli(['check', '--json', ...args]);
  const { findings } = JSON.parse(stdout || JSON.stringify(stderr)) as { findings: Finding[] };
  const said = (id: string) =>
    findings
      .filter(({ rule }) => rule === id)
      .flatMap(({ severity, evidence, fix }) => evidence.map(({ message }) => `${severity}: ${message} Fix: ${fix}`))
      .join('\n');
  return { code, stderr, findings, said, rules: [...new Set(findings.map(({ rule }) => rule))].sort() };
}

/** The argv of servers/scripted-server.mjs, with this script. */
export function scripted(script: object): string[] {
  const path = join(tempDir(), 'script.json');
  writeFileSync(path, JSON.stringify(script));
  return [process.execPath, inRepo('e2e/servers/scripted-server.mjs'), path];
}
