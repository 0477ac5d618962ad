import { msg, sentences } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { type Failure, failureAdvice, failureCause, failureText, REVISIONS } from '@mcp-inspect/protocol';
import type { ConnectionState } from '@mcp-inspect/trace';
import { SILENCE_CAUSES } from './causes/silence.ts';
import { LAST_OUTPUT_LABEL, listDetails } from './details.ts';
import type { Diagnosis, Evidence } from './diagnosis.ts';
import { diagnoseExit, explainOutput, outputWithoutColour } from './exit.ts';
import {
  diagnoseAuthorization,
  diagnoseFailingRequests,
  diagnoseHttpResponse,
  diagnoseKnownHttp,
  diagnoseProxy,
  RECORD_TRACE_FIX,
} from './http.ts';
import { diagnoseNetwork } from './network.ts';
import { NEGOTIATE_REMEDY } from './remedies.ts';
import { diagnoseSpawn } from './spawn.ts';

function diagnoseTimeout({ failure, attempt, connection }: Evidence): Diagnosis {
  const check =
    connection.transport === 'stdio'
      ? msg(
          'diagnosis.no-reply.stdio-fix',
          'The server must read requests from stdin. It must write each reply to stdout as one line, and flush it. Look for slow code or `input()` that runs before the server starts.',
        )
      : msg(
          'diagnosis.no-reply.http-fix',
          'Check that the server is not stuck, and that no proxy is buffering its replies.',
        );
  const lines = outputWithoutColour(attempt).filter(({ text }) => text.trim());
  return {
    rule: 'no-reply',
    step: attempt.start || attempt.response ? 'negotiate' : 'reach',
    cause: failureText(failure),
    fix: sentences(check, msg('diagnosis.no-reply.timeout-fix', 'If it only needs more time, raise `--timeout`.')),
    details: listDetails(
      [msg('diagnosis.detail.unanswered', 'Unanswered'), attempt.unanswered.join(', ')],
      [LAST_OUTPUT_LABEL, clip(lines.at(-1)?.text ?? '')],
    ),
    ...(connection.transport === 'stdio' && explainOutput(SILENCE_CAUSES, { attempt, lines, isReady: false })),
  };
}

function diagnoseVersion({ failure, connection }: Evidence): Diagnosis {
  const failed = { rule: 'unsupported-version', step: 'negotiate', cause: failureText(failure) } as const;
  if (!connection.server.versions.some((version) => REVISIONS.includes(version))) {
    return {
      ...failed,
      fix: msg(
        'diagnosis.version.unknown-fix',
        "If the server's protocol version is newer, update mcp-inspect. Otherwise, change the server to answer with a published version.",
      ),
    };
  }
  return {
    ...failed,
    fix: msg(
      'diagnosis.version.pinned-fix',
      'Leave out `--protocol`, or set it to a version that the server supports.',
    ),
    remedy: NEGOTIATE_REMEDY,
  };
}

function diagnoseRefusal({ failure, attempt }: Evidence): Diagnosis {
  const url = attempt.facts.announced;
  if (!url) {
    const fix = sentences(msg('diagnosis.refused.fix', 'Check how the server handles that request.'), RECORD_TRACE_FIX);
    return {
      rule: 'connection-failed',
      step: 'negotiate',
      cause: failureCause(failure),
      fix: failureAdvice(failure) ?? fix,
    };
  }
  const port = /:(\d+)\//.exec(url)?.[1] ?? url;
  return {
    rule: 'wrong-transport',
    line: attempt.output.find(({ text }) => text.includes(port)),
    step: 'negotiate',
    cause: msg('diagnosis.wrong-transport', 'The server uses HTTP at `{url}`, and does not answer on stdio.', { url }),
    fix: msg(
      'diagnosis.wrong-transport.fix',
      'Run it yourself and connect to that address. If a host must start it as a command, switch it to stdio: in Python, call `mcp.run()` with no transport.',
    ),
    remedy: { label: msg('remedy.over-http', 'Start it and connect to {url}', { url }), change: { kind: 'over-http' } },
  };
}

/** The chosen revision failed, and a second try with the older handshake worked. */
function diagnoseOlderServer({ failure, attempt: { facts } }: Evidence): Diagnosis | undefined {
  if (!facts.speaks) return undefined;
  return {
    rule: 'unsupported-version',
    step: 'negotiate',
    cause: msg(
      'diagnosis.version.older',
      'The server is older than the protocol version that you chose. It speaks {version}.',
      { version: facts.speaks },
    ),
    fix: msg('diagnosis.version.older-fix', "Leave out `--protocol`, or update the server's SDK."),
    remedy: NEGOTIATE_REMEDY,
    details: listDetails([msg('diagnosis.detail.response', 'Response'), failureText(failure)]),
  };
}

/** The kinds of failure that the latest HTTP response can explain. */
const HTTP_KINDS: Failure['kind'][] = ['http', 'network', 'auth', 'refused'];

const BY_KIND: Partial<Record<Failure['kind'], (evidence: Evidence) => Diagnosis>> = {
  spawn: diagnoseSpawn,
  exited: diagnoseExit,
  network: diagnoseNetwork,
  http: diagnoseHttpResponse,
  auth: diagnoseAuthorization,
  timeout: diagnoseTimeout,
  version: diagnoseVersion,
};

function diagnoseFailure(evidence: Evidence): Diagnosis {
  const { kind } = evidence.failure;
  const explain = (Object.hasOwn(BY_KIND, kind) && BY_KIND[kind]) || diagnoseRefusal;
  const hasOtherEndpoint = evidence.attempt.facts.endpoint && !evidence.attempt.http.stream;
  const known = HTTP_KINDS.includes(kind) && !hasOtherEndpoint ? diagnoseKnownHttp(evidence) : undefined;
  return diagnoseOlderServer(evidence) ?? diagnoseProxy(evidence) ?? known ?? explain(evidence);
}

/**
 * Why the latest connection failed, or why all of its requests do. It reads only recorded events, so a saved trace
 * gives the same answer.
 */
export function diagnose(connection: ConnectionState): Diagnosis | undefined {
  const { failure, attempt } = connection;
  if (failure?.kind === 'cancelled') return undefined;
  const diagnosis = failure ? diagnoseFailure({ failure, attempt, connection }) : diagnoseFailingRequests(attempt);
  return diagnosis && { ...diagnosis, step: connection.readySeq ? 'list' : diagnosis.step };
}
