// Runs under Wine. Node can neither use Linux's pipes nor stat its files there, so the program gets Windows's own pipes.
const { spawn } = require('node:child_process');
const { writeSync } = require('node:fs');

const [command, ...args] = process.argv.slice(2);
// PowerShell needs a console, which this gives it. A program with its own console would miss our Ctrl-C.
const child = spawn(command, args, { windowsHide: command.endsWith('pwsh.exe') });
child.stdin.end();
child.stdout.on('data', (chunk) => writeSync(1, chunk));
child.stderr.on('data', (chunk) => writeSync(2, chunk));
// As a shell does, this leaves Ctrl-C to the program.
process.on('SIGINT', () => {});
child.on('close', (code) => process.exit(code));
