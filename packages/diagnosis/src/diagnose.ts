import { msg, sentences } from '@mcp-inspect/i18n';
import { type Failure, failureText, REVISIONS } from '@mcp-inspect/protocol';
import type { ConnectionState } from '@mcp-inspect/trace';
import { listDetails } from './details.ts';
import type { Diagnosis, Evidence } from './diagnosis.ts';
import { diagnoseExit } from './exit.ts';
import { diagnoseAuthorization, diagnoseHttpResponse } from './http.ts';
import { diagnoseNetwork } from './network.ts';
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
  return {
    rule: 'no-reply',
    step: attempt.start || attempt.response ? 'negotiate' : 'reach',
    cause: failureText(failure),
    fix: sentences(check, msg('diagnosis.no-reply.timeout-fix', 'If it only needs more time, raise `--timeout`.')),
    details: listDetails([msg('diagnosis.detail.unanswered', 'Unanswered'), attempt.unanswered.join(', ')]),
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
    remedy: { label: msg('remedy.negotiate', 'Negotiate the revision'), change: { kind: 'negotiate' } },
  };
}

function diagnoseRefusal({ failure, attempt }: Evidence): Diagnosis {
  const url = attempt.facts.announced;
  if (!url) {
    const fix = msg('diagnosis.refused.fix', 'Open the log to see the messages that came before this.');
    return { rule: 'connection-failed', step: 'negotiate', cause: failureText(failure), fix };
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

const BY_KIND: Partial<Record<Failure['kind'], (evidence: Evidence) => Diagnosis>> = {
  spawn: diagnoseSpawn,
  exited: diagnoseExit,
  network: diagnoseNetwork,
  http: diagnoseHttpResponse,
  auth: diagnoseAuthorization,
  timeout: diagnoseTimeout,
  version: diagnoseVersion,
};

/** Why the latest connection failed. It reads only recorded events, so a saved trace gives the same answer. */
export function diagnose(connection: ConnectionState): Diagnosis | undefined {
  const { failure, attempt } = connection;
  if (!failure || failure.kind === 'cancelled') return undefined;
  const explain = (Object.hasOwn(BY_KIND, failure.kind) && BY_KIND[failure.kind]) || diagnoseRefusal;
  const diagnosis = explain({ failure, attempt, connection });
  return { ...diagnosis, step: connection.readySeq ? 'list' : diagnosis.step };
}
