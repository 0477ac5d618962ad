import { msg } from '@mcp-inspect/i18n';
import type { Language, ProcessCause } from './known-cause.ts';

const CAUSES: ProcessCause[] = [
  {
    evidence: /go\.mod file not found|cannot find main module/,
    isFatal: true,
    cause: msg('diagnosis.go.no-module', 'Go found no `go.mod` in the working folder or above it.'),
    fix: msg(
      'diagnosis.go.no-module-fix',
      "Set `--cwd` to the server's project, or run `go build` and start the binary.",
    ),
  },
  {
    evidence: /no required module provides package [^\s:;]+;|missing go\.sum entry|updates to go\.mod needed/,
    isFatal: true,
    fix: msg('diagnosis.go.tidy-fix', "Run `go mod tidy` in the server's project."),
  },
  {
    evidence: /requires go >= ([\d.]+) \(running go ([\d.]+)/,
    isFatal: true,
    cause: ({ groups: [needed = '', used = ''] }) =>
      msg('diagnosis.go.too-old', 'The server needs Go {needed} or later, but Go {used} was used.', { needed, used }),
    fix: msg('diagnosis.go.too-old-fix', 'Install a newer Go.'),
  },
];

const PANIC = /^((?:panic|fatal error): .*)/;

export const go: Language = {
  launcher: /^(go|.+\.go)$/,
  crashes: [
    { error: /^(\S+\.go:\d+:\d+: .*)/, place: /^(\S+\.go):(\d+)/, isBuild: true },
    {
      error: PANIC,
      fatal: /^goroutine \d+/,
    },
  ],
  crashFix: msg(
    'diagnosis.go.crash-fix',
    'In Go, a panic ends the whole server. Check the values that are used there, and handle each `error`.',
  ),
  serveFix: msg(
    'diagnosis.go.serve-fix',
    'Check that `main` waits in `server.Run` with an `mcp.StdioTransport`, or in `server.ServeStdio` with mcp-go, and logs the error that it returns.',
  ),
  strayOutputFix: msg(
    'diagnosis.go.stray-fix',
    'Only JSON-RPC may go to stdout. In Go, use `log.Println` or `fmt.Fprintln(os.Stderr, …)` in place of `fmt.Println`, and give loggers `os.Stderr`.',
  ),
  encodingFix: msg(
    'diagnosis.go.encoding-fix',
    'A Go string may hold any bytes. Decode text from other programs with `golang.org/x/text/encoding`, and cut strings by runes, not by bytes.',
  ),
  causes: CAUSES,
};
