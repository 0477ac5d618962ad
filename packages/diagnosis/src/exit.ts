import { clip } from '@mcp-inspect/json/text';
import type { Attempt, OutputLine } from '@mcp-inspect/trace/attempt';
import { describeExit } from '@mcp-inspect/trace/log/describe';
import type { Cause, Clues, Diagnosis } from './diagnosis.ts';
import { NODE_SYMPTOMS, UNREADABLE_TYPESCRIPT } from './node.ts';
import { PYTHON_SYMPTOMS } from './python.ts';
import { briefPath, runWith } from './spawn.ts';
import { interpreterOf, type Symptom } from './symptom.ts';

const missingInShell = ([name]: string[]): Cause => ({
  cause: `The shell cannot find \`${name}\`.`,
  fix: 'Install it, or give its full path.',
});

const SYMPTOMS: Symptom[] = [
  ...PYTHON_SYMPTOMS,
  ...NODE_SYMPTOMS,
  [
    /EADDRINUSE.*?:(\d+)$|, (\d+)\): .*(?:address already in use|10048)|EADDRINUSE:|address already in use|WinError 10048/i,
    ([nodePort, pythonPort]) => ({
      cause: `${nodePort || pythonPort ? `Port ${nodePort ?? pythonPort}` : "The server's port"} is already in use.`,
      fix: 'Stop the program that holds it, often an earlier copy of this server, or choose another port. If that copy is the one to inspect, connect to its URL.',
    }),
  ],
  [/sh: (?:line )?(?:\d+: )?(\S+): (?:command )?not found$/, missingInShell],
  // The last form is the Chinese one, written in GBK and read as UTF-8.
  [/^'(.+)' (?:is not recognized as an internal|不是内部或外部命令|\ufffd+\u06b2\ufffd+\u2cbf)/, missingInShell],
];

/** Python draws a margin beside the members of an exception group. */
const EXCEPTION = /^[\s|]*((?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?(?::.*|$))/;
const COMPLAINT = /\b(error|fatal|panic|failed|cannot|missing|required)\b|错误|失败/i;
const PYTHON_PLACE = /File "([^"<]+)", line (\d+)/;
const NODE_PLACE = /(?:^|\(|at )(?:file:\/\/(?:\/(?=[A-Za-z]:))?)?((?:\/|[A-Za-z]:[\\/])[^()]+?\.[cm]?[jt]s):(\d+)/;
const LIBRARY = /site-packages|dist-packages|node_modules|[\\/]lib[\\/]python\d|Python\d+\\Lib\\/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours start with one
const COLOUR = /\x1b\[[\d;]*m/g;

export const plainOutput = ({ output }: Attempt): OutputLine[] =>
  output.map(({ seq, text }) => ({ seq, text: text.replace(COLOUR, '') }));

/** The innermost frame in the user's own code. Python's stack comes before the error, and Node's after it. */
function placeOfError(lines: OutputLine[]): string | undefined {
  const thrown = lines.findLastIndex(({ text }) => EXCEPTION.test(text));
  if (thrown < 0) return undefined;
  const places = (part: OutputLine[], pattern: RegExp) =>
    part.map(({ text }) => (LIBRARY.test(text) ? null : pattern.exec(text))).filter((found) => found !== null);
  const [before, after] = [lines.slice(0, thrown), lines.slice(thrown)];
  const [, file, line] =
    places(before, PYTHON_PLACE).at(-1) ?? places(after, NODE_PLACE)[0] ?? places(before, NODE_PLACE).at(-1) ?? [];
  return file && `${file}, line ${line}`;
}

function explainScript({ facts }: Attempt, lines: OutputLine[]): Cause | undefined {
  const { missingScript, scriptFolder, runner } = facts;
  if (runner) return { cause: 'The script was run by the wrong interpreter.', ...runWith(runner) };
  // The server may have been told to write that file, and have died of something else.
  const line = lines.find(({ text }) => /can't open file|cannot find module|no such file|not found/i.test(text));
  if (!missingScript || !line?.text.includes(missingScript.replace(/.*[\\/]/, ''))) return undefined;
  const cause = `The script \`${missingScript}\` does not exist.`;
  if (!scriptFolder) {
    return { cause, line, fix: 'A relative path starts from the working folder. Give the full path, or set `--cwd`.' };
  }
  return {
    cause,
    line,
    fix: `A relative path starts from the working folder. From \`${scriptFolder}\` the script is found.`,
    remedy: { label: `Start in ${briefPath(scriptFolder)}`, change: { kind: 'cwd', to: scriptFolder } },
  };
}

/** An error that was caught and logged earlier is not why the process ended. */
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

function explainCrash({ failure, attempt, connection }: Clues, lines: OutputLine[]): Cause {
  const ended = attempt.exit ? `The server ${describeExit(attempt.exit)}` : failure.message.replace(/\.$/, '');
  const isClean = attempt.exit?.code === 0;
  const thrown = lines.findLast(({ text }) => EXCEPTION.test(text));
  const line = thrown ?? lines.findLast(({ text }) => COMPLAINT.test(text));
  if (isClean && !line && !connection.readySeq) {
    return {
      cause: 'The script ran to its end without starting a server.',
      fix: 'In Python, end it with `mcp.run()`. In Node, call `await server.connect(new StdioServerTransport())`.',
    };
  }
  if (thrown && !connection.readySeq) {
    const place = placeOfError(lines)?.replace(/.*[\\/]/, '');
    const error = clip(EXCEPTION.exec(thrown.text)?.[1] ?? '');
    const isTypeScript = error.startsWith('SyntaxError') && /\.[cm]?ts,/.test(place ?? '');
    if (isTypeScript && /node(\.exe)?$/.test(interpreterOf(attempt))) return { ...UNREADABLE_TYPESCRIPT, line };
    return {
      cause: `The server crashed: ${error}`,
      fix: `Correct ${place ? `\`${place}\`` : 'that error'}, then retry.`,
      line,
    };
  }
  const last = line ?? lines.findLast(({ text }) => text.trim());
  const fix = last
    ? 'Its last output should say why. Correct that, then restart it.'
    : 'It gave no reason. Look for a call to exit, or a lack of memory, and log errors to stderr.';
  // Only at the start is a last line likely to be the reason.
  const reason = connection.readySeq ? line : last;
  return { cause: `${ended}${reason ? `: ${clip(reason.text.trim())}` : '.'}`, fix, line: last };
}

export function diagnoseExit(clues: Clues): Diagnosis {
  const { attempt, connection } = clues;
  const lines = plainOutput(attempt).filter(({ seq }) => !connection.readySeq || seq > attempt.lastHeard);
  const known = connection.readySeq ? undefined : (explainScript(attempt, lines) ?? explainSymptom(attempt, lines));
  return {
    rule: 'server-exited',
    step: 'start',
    ...(known ?? explainCrash(clues, lines)),
    details: [
      ['Where', placeOfError(lines)],
      ['Program', interpreterOf(attempt)],
      ['Folder', attempt.start?.cwd],
      ['Process', attempt.exit && describeExit(attempt.exit)],
    ],
  };
}
