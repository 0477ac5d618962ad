import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { failureText } from '@mcp-inspect/protocol';
import type { Attempt, OutputLine } from '@mcp-inspect/trace';
import { describeExit } from '@mcp-inspect/trace';
import { FOLDER_LABEL, listDetails } from './details.ts';
import type { Cause, Diagnosis, Evidence } from './diagnosis.ts';
import { NODE_SYMPTOMS, UNREADABLE_TYPESCRIPT } from './node.ts';
import { PYTHON_SYMPTOMS } from './python.ts';
import { shortPath } from './remedies.ts';
import { runWith } from './spawn.ts';
import { interpreterOf, type Symptom } from './symptom.ts';

const missingInShell = ([name = '']: string[]): Cause => ({
  cause: msg('diagnosis.shell-not-found', 'The shell cannot find `{name}`.', { name }),
  fix: msg('diagnosis.shell-not-found.fix', 'Install it, or give its full path.'),
});

function portInUse([nodePort, pythonPort]: string[]): Cause {
  const port = nodePort ?? pythonPort;
  return {
    cause: port
      ? msg('diagnosis.port-in-use', 'Port {port} is already in use.', { port })
      : msg('diagnosis.unknown-port-in-use', "The server's port is already in use."),
    fix: msg(
      'diagnosis.port-in-use.fix',
      'Stop the program that uses it, or choose another port. That program is often an earlier copy of this server. To inspect that copy, connect to its URL.',
    ),
  };
}

const SYMPTOMS: Symptom[] = [
  ...PYTHON_SYMPTOMS,
  ...NODE_SYMPTOMS,
  [
    /EADDRINUSE.*?:(\d+)$|, (\d+)\): .*(?:address already in use|10048)|EADDRINUSE:|address already in use|WinError 10048/i,
    portInUse,
  ],
  [/sh: (?:line )?(?:\d+: )?(\S+): (?:command )?not found$/, missingInShell],
  // The last form is the Chinese one, written in GBK and read as UTF-8.
  [/^'(.+)' (?:is not recognized as an internal|不是内部或外部命令|\ufffd+\u06b2\ufffd+\u2cbf)/, missingInShell],
];

/** Python indents the members of an exception group with `|`. */
const EXCEPTION = /^[\s|]*((?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?(?::.*|$))/;
const ERROR_WORD = /\b(error|fatal|panic|failed|cannot|missing|required)\b|错误|失败/i;
const PYTHON_FRAME = /File "([^"<]+)", line (\d+)/;
const NODE_FRAME = /(?:^|\(|at )(?:file:\/\/(?:\/(?=[A-Za-z]:))?)?((?:\/|[A-Za-z]:[\\/])[^()]+?\.[cm]?[jt]s):(\d+)/;
const LIBRARY = /site-packages|dist-packages|node_modules|[\\/]lib[\\/]python\d|Python\d+\\Lib\\/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\x1b\[[\d;]*m/g;

export const plainOutput = ({ output }: Attempt): OutputLine[] =>
  output.map(({ seq, text }) => ({ seq, text: text.replace(COLOUR, '') }));

/** The innermost frame in the user's own code. Python's stack comes before the error, and Node's after it. */
function errorLocation(lines: OutputLine[]): { file: string; line: string } | undefined {
  const thrown = lines.findLastIndex(({ text }) => EXCEPTION.test(text));
  if (thrown < 0) return undefined;
  const frames = (part: OutputLine[], pattern: RegExp) =>
    part.map(({ text }) => (LIBRARY.test(text) ? null : pattern.exec(text))).filter((found) => found !== null);
  const [before, after] = [lines.slice(0, thrown), lines.slice(thrown)];
  const [, file, line] =
    frames(before, PYTHON_FRAME).at(-1) ?? frames(after, NODE_FRAME)[0] ?? frames(before, NODE_FRAME).at(-1) ?? [];
  return file && line ? { file, line } : undefined;
}

function explainScript({ facts }: Attempt, lines: OutputLine[]): Cause | undefined {
  const { missingScript, scriptFolder, runner } = facts;
  if (runner)
    return {
      cause: msg('diagnosis.wrong-interpreter', 'The script was run by the wrong interpreter.'),
      ...runWith(runner),
    };
  // The missing file may be one that the server creates, so blame it only if the output names it.
  const line = lines.find(({ text }) => /can't open file|cannot find module|no such file|not found/i.test(text));
  if (!missingScript || !line?.text.includes(missingScript.replace(/.*[\\/]/, ''))) return undefined;
  const cause = msg('diagnosis.no-script', 'The script `{path}` does not exist.', { path: missingScript });
  const reason = msg('diagnosis.no-script.relative', 'A relative path starts from the working folder.');
  if (!scriptFolder) {
    return {
      cause,
      line,
      fix: sentences(reason, msg('diagnosis.no-script.fix', 'Give the full path, or set `--cwd`.')),
    };
  }
  return {
    cause,
    line,
    fix: sentences(
      reason,
      msg('diagnosis.no-script.folder-fix', 'Start the server in `{folder}`, where that path exists.', {
        folder: scriptFolder,
      }),
    ),
    remedy: {
      label: msg('remedy.cwd', 'Start in {folder}', { folder: shortPath(scriptFolder) }),
      change: { kind: 'cwd', to: scriptFolder },
    },
  };
}

/** Stops at the last exception, because earlier ones were caught and did not end the process. */
function explainSymptom(attempt: Attempt, lines: OutputLine[]): Cause | undefined {
  for (const line of lines.toReversed()) {
    for (const [pattern, explain] of SYMPTOMS) {
      const found = pattern.exec(line.text);
      if (found) return { ...explain(found.slice(1), attempt), line };
    }
    if (EXCEPTION.test(line.text)) break;
  }
  return undefined;
}

function explainException(attempt: Attempt, lines: OutputLine[], thrown: OutputLine): Cause {
  const location = errorLocation(lines);
  const file = location?.file.replace(/.*[\\/]/, '') ?? '';
  const error = clip(EXCEPTION.exec(thrown.text)?.[1] ?? '');
  const isTypeScript = error.startsWith('SyntaxError') && /\.[cm]?ts$/.test(file);
  if (isTypeScript && /node(\.exe)?$/.test(interpreterOf(attempt))) return { ...UNREADABLE_TYPESCRIPT, line: thrown };
  return {
    cause: msg('diagnosis.crashed', 'The server crashed: {error}', { error }),
    fix: location
      ? msg('diagnosis.crashed.location-fix', 'Correct `{file}, line {line}`, then retry.', {
          file,
          line: location.line,
        })
      : msg('diagnosis.crashed.fix', 'Correct that error, then retry.'),
    line: thrown,
  };
}

function describeEnd({ failure, attempt: { exit } }: Evidence, line: OutputLine | undefined): Translatable {
  const ended = exit ? describeExit(exit) : failureText(failure);
  if (!line) return ended;
  const output = clip(line.text.trim());
  if (!exit) return sentences(ended, verbatim(output));
  return exit.signal
    ? msg('diagnosis.killed', 'The server was ended by {signal}: {output}', { signal: exit.signal, output })
    : msg('diagnosis.exited', 'The server exited with code {code}: {output}', { code: String(exit.code), output });
}

function explainCrash(evidence: Evidence, lines: OutputLine[]): Cause {
  const { attempt, connection } = evidence;
  const thrown = lines.findLast(({ text }) => EXCEPTION.test(text));
  if (thrown && !connection.readySeq) return explainException(attempt, lines, thrown);
  const errorLine = thrown ?? lines.findLast(({ text }) => ERROR_WORD.test(text));
  if (attempt.exit?.code === 0 && !errorLine && !connection.readySeq) {
    return {
      cause: msg('diagnosis.no-server', 'The script finished without starting a server.'),
      fix: msg(
        'diagnosis.no-server.fix',
        'In Python, end it with `mcp.run()`. In Node, call `await server.connect(new StdioServerTransport())`.',
      ),
    };
  }
  const last = errorLine ?? lines.findLast(({ text }) => text.trim());
  const fix = last
    ? msg('diagnosis.exited.output-fix', 'Read its last output for the reason. Correct that, then restart it.')
    : msg(
        'diagnosis.exited.silent-fix',
        'It gave no reason. Check whether it calls exit or runs out of memory, and log errors to stderr.',
      );
  // An ordinary last line is likely to be the reason only if the server was still starting.
  return { cause: describeEnd(evidence, connection.readySeq ? errorLine : last), fix, line: last };
}

function exitStatus({ exit }: Attempt): Translatable | undefined {
  if (!exit) return undefined;
  return exit.signal
    ? msg('diagnosis.detail.signal', 'was ended by {signal}', { signal: exit.signal })
    : msg('diagnosis.detail.exit-code', 'exited with code {code}', { code: String(exit.code) });
}

export function diagnoseExit(evidence: Evidence): Diagnosis {
  const { attempt, connection } = evidence;
  const lines = plainOutput(attempt).filter(({ seq }) => !connection.readySeq || seq > attempt.lastServerFrameSeq);
  const known = connection.readySeq ? undefined : (explainScript(attempt, lines) ?? explainSymptom(attempt, lines));
  const location = errorLocation(lines);
  return {
    rule: 'server-exited',
    step: 'start',
    ...(known ?? explainCrash(evidence, lines)),
    details: listDetails(
      [
        msg('diagnosis.detail.where', 'Where'),
        location && msg('diagnosis.detail.location', '{file}, line {line}', location),
      ],
      [msg('diagnosis.detail.program', 'Program'), interpreterOf(attempt)],
      [FOLDER_LABEL, attempt.start?.cwd],
      [msg('diagnosis.detail.process', 'Process'), exitStatus(attempt)],
    ),
  };
}
