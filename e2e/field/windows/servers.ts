// Servers as Windows users have them, and a way to see which of their processes are left.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inRepo } from '../../support/paths.ts';
import { FAULTY, NODE, onDriveZ, type Windows } from './wine.ts';

/** The argv of a host on the official SDK, which starts this entry and calls a tool. See host.mjs. */
export const host = (entry: object, tool: string, last = '') => [
  NODE,
  onDriveZ(inRepo('e2e/field/windows/host.mjs')),
  JSON.stringify(entry),
  tool,
  last,
];

/** The faulty server as `run.cmd`, and as the installed package `notes-server`. */
export function installServers(windows: Windows): void {
  const url = pathToFileURL(inRepo('e2e/servers/faulty-server.mjs')).href.replace('///', '///Z:/');
  windows.write({
    'run.cmd': `@node "${FAULTY[1]}" %*\r\n`,
    'package.json': { name: 'project', private: true },
    'node_modules/notes-server/package.json': { name: 'notes-server', version: '1.0.0', bin: 'main.mjs' },
    'node_modules/notes-server/main.mjs': `import ${JSON.stringify(url)};\n`,
    // npm's own shim starts its program after a `goto` that fails on purpose. Wine's cmd.exe stops there.
    'node_modules/.bin/notes-server.cmd': '@node "%~dp0\\..\\notes-server\\main.mjs" %*\r\n',
    'node_modules/.bin/notes-server': '#!/bin/sh\nexit 1\n',
  });
}

/** A server behind a .cmd file that outlives its input, so that a restart must end its tree. */
export function editableServer(windows: Windows, word: string) {
  const source = `${readFileSync(inRepo('e2e/servers/editable-server.mjs'), 'utf8')}\nsetInterval(() => {}, 1000);`;
  const script = '源 码\\服务.mjs';
  windows.write({ [script]: source, 'edited.cmd': `@node %1 ${word}\r\n` });
  const edit = () =>
    windows.write({ [script]: source.replace('Hello', 'Welcome').replace("name: 'hang'", "name: 'wave'") });
  return { argv: ['edited', script], edit };
}

/** A word for a server's arguments, and the processes that have it. Each is also a process of Linux. */
export function marker() {
  const word = `marker-${randomUUID()}`;
  function hasWord(pid: string): boolean {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(word);
    } catch {
      return false;
    }
  }
  const pids = () => readdirSync('/proc').filter(hasWord);
  return { word, pids, count: () => pids().length };
}
