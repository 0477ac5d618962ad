import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { failureText } from '@mcp-inspect/protocol';
import { type Attempt, describeExit, type OutputLine, withoutColour } from '@mcp-inspect/trace';
import { ANY_PROGRAM_CAUSES } from './causes/any-program.ts';
import {
  type Explanation,
  exitedZeroBeforeHandshake,
  explainBy,
  fileName,
  interpreterOf,
  type ProcessCause,
  type ProcessContext,
} from './causes/known-cause.ts';
import { LANGUAGES, languageOf } from './causes/languages.ts';
import { DOCKER_STDIN_CAUSES, LAUNCHER_CAUSES } from './causes/launchers.ts';
import { type Crash, findCrash, lastMeaningfulLineIndex } from './crash.ts';
import { FOLDER_LABEL, LAST_OUTPUT_LABEL, listDetails } from './details.ts';
import type { Cause, Diagnosis, Evidence } from './diagnosis.ts';
import { folderRemedy, TILDE_FIX } from './remedies.ts';
import { runWithInterpreterFix } from './spawn.ts';

const CAUSES = [
  ...DOCKER_STDIN_CAUSES,
  ...Object.values(LANGUAGES).flatMap(({ causes }) => causes),
  ...LAUNCHER_CAUSES,
  ...ANY_PROGRAM_CAUSES,
];

const ERROR_WORD = /\b(error|fatal|panic|failed|cannot|missing|required)\b|错误|失败/i;
const WARNING = /\bwarn(ing)?\b/i;
const RECOVERY_WORD = /\b(falling back|skipping|ignoring|continuing)\b/i;
export const outputWithoutColour = ({ output }: Attempt): OutputLine[] =>
  output.map(({ seq, text }) => ({ seq, text: withoutColour(text) }));

function explainScript({ attempt: { facts }, lines }: ProcessContext): Cause | undefined {
  const { missingScript, scriptFolder, runner } = facts;
  if (runner)
    return {
      cause: msg('diagnosis.wrong-interpreter', 'The script was run by the wrong interpreter.'),
      ...runWithInterpreterFix(runner),
    };
  // The missing file may be one that the server creates, so blame it only if the output names it.
  const line = lines.find(({ text }) => /can't open file|cannot find module|no such file|not found/i.test(text));
  if (!missingScript || !line?.text.includes(fileName(missingScript))) return undefined;
  const cause = msg('diagnosis.no-script', 'The script `{path}` does not exist.', { path: missingScript });
  if (/[\\/]~[\\/]/.test(missingScript)) return { cause, line, fix: TILDE_FIX };
  const reason = msg('diagnosis.no-script.relative', 'A relative path starts from the working folder.');
  if (!scriptFolder) {
    const fix = sentences(
      reason,
      msg('diagnosis.no-script.fix', 'Give the full path, or set `--cwd`.'),
      /[\\/](dist|build|out)[\\/]/.test(missingScript) &&
        msg('diagnosis.no-script.build-fix', 'If the file is compiled, build the project first.'),
    );
    return { cause, line, fix };
  }
  const fix = msg('diagnosis.no-script.folder-fix', 'Start the server in `{folder}`, where that path exists.', {
    folder: scriptFolder,
  });
  return { cause, line, fix: sentences(reason, fix), remedy: folderRemedy(scriptFolder) };
}

/** Whether a line reports a problem that did not end the program. This can be true even for the last line. */
const isNonFatal = ({ text }: OutputLine, { exit }: Attempt) =>
  exit !== undefined && (RECOVERY_WORD.test(text) || (!exit.code && WARNING.test(text)));

/**
 * Finds the first cause that matches an output line, from the last line up. Lines before `finalErrorIndex` can match
 * only `isFatal` causes. If no line matches, tries the causes that have no `evidence` pattern.
 */
export function explainOutput(
  causes: ProcessCause[],
  context: ProcessContext,
  finalErrorIndex = 0,
): Explanation | undefined {
  const withEvidence = causes.filter(({ evidence }) => evidence);
  const fatal = withEvidence.filter(({ isFatal }) => isFatal);
  for (const [at, line] of [...context.lines.entries()].reverse()) {
    const known = explainBy(
      at < finalErrorIndex || isNonFatal(line, context.attempt) ? fatal : withEvidence,
      context,
      line.text,
    );
    if (known) return { ...known, line };
  }
  return explainBy(
    causes.filter(({ evidence }) => !evidence),
    context,
  );
}

function describeEnd({ failure, attempt: { exit } }: Evidence, outputLine: string | undefined): Translatable {
  const ended = exit ? describeExit(exit) : failureText(failure);
  if (!outputLine) return ended;
  const output = clip(outputLine.trim());
  if (!exit) return sentences(ended, verbatim(output));
  return exit.signal
    ? msg('diagnosis.killed', 'The server was ended by {signal}: {output}', { signal: exit.signal, output })
    : msg('diagnosis.exited', 'The server exited with code {code}: {output}', { code: String(exit.code), output });
}

function describeCrash(evidence: Evidence, { error, isBuild, isLast }: Crash): Translatable {
  if (isBuild) return msg('diagnosis.build-failed', 'The server could not be built: {error}', { error });
  if (!isLast)
    return msg(
      'diagnosis.error-before-exit',
      'The server ended. The last error that it printed may be the reason: {error}',
      { error },
    );
  if (evidence.connection.readySeq) return describeEnd(evidence, error);
  return msg('diagnosis.crashed', 'The server crashed: {error}', { error });
}

function crashFix({ location, language, isBuild }: Crash): Translatable {
  const start = location?.isOwn
    ? msg('diagnosis.crashed.location-fix', 'Look at `{file}, line {line}`, where the error came from.', {
        file: fileName(location.file),
        line: location.line,
      })
    : msg('diagnosis.crashed.fix', 'Correct that error, then retry.');
  return sentences(start, !isBuild && language?.crashFix);
}

/** There is no known cause and no crash, so this mostly quotes the server's own output. */
function explainPlainExit(evidence: Evidence, context: ProcessContext, from: number): Cause {
  const { lines, attempt, isReady } = context;
  const isError = ({ text }: OutputLine) => ERROR_WORD.test(text);
  const errorLine = lines.slice(from).find(isError) ?? (isReady ? lines.findLast(isError) : undefined);
  if (exitedZeroBeforeHandshake(context) && !lines.some(isError)) {
    return {
      cause: msg('diagnosis.no-server', 'The program finished before it answered, probably without starting a server.'),
      fix:
        languageOf(attempt)?.serveFix ??
        msg(
          'diagnosis.no-server.fix',
          'Check that it starts its server on stdio, and keeps running. It may need an argument for that, such as `stdio`.',
        ),
    };
  }
  const last = errorLine ?? lines[from] ?? lines.findLast(({ text }) => text.trim());
  const fix = last
    ? msg('diagnosis.exited.output-fix', 'Read its last output for the reason. Correct that, then restart it.')
    : msg(
        'diagnosis.exited.silent-fix',
        'It gave no reason. Check whether it calls exit or runs out of memory, and log errors to stderr.',
      );
  // An ordinary last line is likely to be the reason only if the server was still starting.
  return { cause: describeEnd(evidence, (isReady ? errorLine : last)?.text), fix, line: last };
}

function exitStatus({ exit }: Attempt): Translatable | undefined {
  if (!exit) return undefined;
  return exit.signal
    ? msg('diagnosis.detail.signal', 'was ended by {signal}', { signal: exit.signal })
    : msg('diagnosis.detail.exit-code', 'exited with code {code}', { code: String(exit.code) });
}

export function diagnoseExit(evidence: Evidence): Diagnosis {
  const { attempt, connection } = evidence;
  const isReady = connection.readySeq !== undefined;
  const lines = outputWithoutColour(attempt).filter(({ seq }) => !isReady || seq > attempt.lastServerFrameSeq);
  const context = { attempt, lines, isReady };
  const found = findCrash(lines, isReady);
  // The process continued after the errors above the final error, so only `isFatal` causes may match those lines.
  const finalErrorIndex = found?.isLast ? found.at : Math.max(lastMeaningfulLineIndex(lines), 0);
  const known = (!isReady && explainScript(context)) || explainOutput(CAUSES, context, finalErrorIndex);
  const crash = known && !found?.isLast ? undefined : found;
  const general: Cause = crash
    ? { cause: describeCrash(evidence, crash), fix: crashFix(crash), line: lines[crash.at] }
    : explainPlainExit(evidence, context, finalErrorIndex);
  const location = crash?.location;
  return {
    rule: 'server-exited',
    step: 'start',
    ...general,
    ...(known?.line && !crash && { cause: describeEnd(evidence, known.line.text) }),
    ...known,
    details: listDetails(
      [
        msg('diagnosis.detail.where', 'Where'),
        location &&
          msg('diagnosis.detail.location', '{file}, line {line}', { file: location.file, line: location.line }),
      ],
      [LAST_OUTPUT_LABEL, crash?.isLast === false ? clip(lines[finalErrorIndex]?.text ?? '') : undefined],
      [msg('diagnosis.detail.program', 'Program'), interpreterOf(attempt)],
      [FOLDER_LABEL, attempt.start?.cwd],
      [msg('diagnosis.detail.process', 'Process'), exitStatus(attempt)],
    ),
  };
}
