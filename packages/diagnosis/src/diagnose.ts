import type { Failure } from '@mcp-inspect/protocol/failure';
import { REVISIONS } from '@mcp-inspect/protocol/spec';
import type { ConnectionState } from '@mcp-inspect/trace/connection';
import type { Clues, Diagnosis } from './diagnosis.ts';
import { diagnoseExit } from './exit.ts';
import { diagnoseAnswer, diagnoseAuthorization } from './http.ts';
import { diagnoseNetwork } from './network.ts';
import { diagnoseSpawn } from './spawn.ts';

function diagnoseSilence({ failure, attempt, connection }: Clues): Diagnosis {
  const fix =
    connection.transport === 'stdio'
      ? 'The server must read requests from stdin, and write each reply to stdout as one line and flush it. Look for slow work or `input()` before it starts. If it only needs longer, raise `--timeout`.'
      : 'Check that the server is not stuck, and that no proxy holds back its stream. If it only needs longer, raise `--timeout`.';
  const sent = attempt.unanswered.join(', ');
  const step = attempt.start || attempt.response ? 'negotiate' : 'reach';
  return { rule: 'no-reply', step, cause: failure.message, fix, details: [['Unanswered', sent]] };
}

function diagnoseVersion({ failure, connection }: Clues): Diagnosis {
  const failed = { rule: 'unsupported-version', step: 'negotiate', cause: failure.message } as const;
  if (!connection.server.versions.some((version) => REVISIONS.includes(version))) {
    return {
      ...failed,
      fix: 'If its revision is newer, update mcp-inspect. Otherwise the server must answer with a published one.',
    };
  }
  const remedy = { label: 'Negotiate the revision', change: { kind: 'negotiate' } } as const;
  return { ...failed, fix: 'Leave out `--protocol`, or pin one that the server speaks.', remedy };
}

function diagnoseRefusal({ failure, attempt }: Clues): Diagnosis {
  const { announced } = attempt.facts;
  if (!announced) {
    const fix = 'The log has the exchange that led to this.';
    return { rule: 'connection-failed', step: 'negotiate', cause: failure.message, fix };
  }
  const port = /:(\d+)\//.exec(announced)?.[1] ?? announced;
  return {
    rule: 'wrong-transport',
    line: attempt.output.find(({ text }) => text.includes(port)),
    step: 'negotiate',
    cause: `The server speaks HTTP at \`${announced}\`, and does not answer on stdio.`,
    fix: 'Run it yourself and connect to that address. For hosts that start it as a command, switch it to stdio: in Python, `mcp.run()` with no transport.',
    remedy: { label: `Start it and connect to ${announced}`, change: { kind: 'over-http' } },
  };
}

const BY_KIND: Partial<Record<Failure['kind'], (clues: Clues) => Diagnosis>> = {
  spawn: diagnoseSpawn,
  exited: diagnoseExit,
  network: diagnoseNetwork,
  http: diagnoseAnswer,
  auth: diagnoseAuthorization,
  timeout: diagnoseSilence,
  version: diagnoseVersion,
};

/** Why the latest connection failed. It reads only what events have told, so a saved trace gives the same answer. */
export function diagnose(connection: ConnectionState): Diagnosis | undefined {
  const { failure, attempt } = connection;
  if (!failure || failure.kind === 'cancelled') return undefined;
  const explain = (Object.hasOwn(BY_KIND, failure.kind) && BY_KIND[failure.kind]) || diagnoseRefusal;
  const diagnosis = explain({ failure, attempt, connection });
  const details = diagnosis.details?.filter(([, value]) => value);
  return { ...diagnosis, details, step: connection.readySeq ? 'list' : diagnosis.step };
}
