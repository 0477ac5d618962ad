import { existsSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { CLI, POLL_MS, PROJECT, WAIT_MS, type Windows } from './wine.ts';
import { wineEnvironment } from './wine-environment.mjs';

const PWSH = ['C:\\Program Files\\PowerShell\\pwsh.exe', '-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass'];

/** Runs a line as if it were pasted into PowerShell 7, and gives what it printed. */
export async function paste(windows: Windows, line: string): Promise<string> {
  const output = windows.path(`${PROJECT}\\output.txt`);
  rmSync(output, { force: true });
  windows.write({
    // npm installs a command as a script that passes on $args.
    'bin/mcp-inspect.ps1': `& node '${CLI}' $args`,
    // Under Wine, PowerShell prints nothing and may never exit, so the output goes to a file.
    'pasted.ps1': [
      `$env:PATH += ';${PROJECT}\\bin'`,
      '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
      `& { ${line} } *> unfinished.txt`,
      'Move-Item unfinished.txt output.txt',
    ].join('\n'),
  });
  // .NET's libraries load only with Wine's mscoree. They bring their own runtime, so Mono is not wanted.
  const env = { WINEDLLOVERRIDES: wineEnvironment('').WINEDLLOVERRIDES.replace('mscoree,', '') };
  windows.start([...PWSH, '-File', 'pasted.ps1'], { env });
  for (const end = Date.now() + WAIT_MS; !existsSync(output) && Date.now() < end; ) await delay(POLL_MS);
  return readFileSync(output, 'utf8');
}
