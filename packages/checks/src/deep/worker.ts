// The thread in which schema libraries load and a server's patterns run. It answers each batch of jobs in order.
import { createContext, Script } from 'node:vm';
import { parentPort } from 'node:worker_threads';
import { sliceAt } from '@mcp-inspect/json/slices';
import { validate } from '@mcp-inspect/schema/validate';
import { judgeSchema } from './dialects.ts';
import type { Job, Outcome } from './job.ts';
import { judgeMessage } from './sdk-shapes.ts';

const DEADLINE_MS = 2000;
const TOO_SLOW = `it took more than ${DEADLINE_MS / 1000} s, as a pattern that backtracks without end does.`;
/** A tool whose schema ran away once would hold up every later check. */
const runaways = new Set<string>();

function judgeOutput({ text, path, tool, key }: Extract<Job, { kind: 'output' }>): Outcome {
  if (runaways.has(tool)) return TOO_SLOW;
  const violations = validate(sliceAt(tool, [key ?? 'outputSchema']) ?? '{}', sliceAt(text, path) ?? '{}');
  if (violations[0]?.unchecked) return violations[0].message.replace('Not checked: ', '');
  return violations.map((each) => ({ ...each, lenient: each.message.startsWith('Is not a valid') }));
}

function judge(job: Job): Outcome {
  try {
    return job.kind === 'message' ? judgeMessage(job) : job.kind === 'schema' ? judgeSchema(job) : judgeOutput(job);
  } catch (error) {
    return error instanceof RangeError ? 'it is nested too deeply.' : `${error}.`;
  }
}

// A script's timeout is the one way to interrupt a regular expression and keep the thread.
const script = new Script('work()');
const scope = createContext();

/** Setting a deadline costs more than most jobs, so jobs share one, and only a job that used it all up is given up. */
function judgeAll(jobs: Job[]): Outcome[] {
  const outcomes: Outcome[] = [];
  scope.work = () => {
    while (outcomes.length < jobs.length) outcomes.push(judge(jobs[outcomes.length] as Job));
  };
  while (outcomes.length < jobs.length) {
    const first = outcomes.length;
    try {
      script.runInContext(scope, { timeout: DEADLINE_MS });
    } catch {
      if (outcomes.length > first) continue;
      const job = jobs[first] as Job;
      if (job.kind === 'output') runaways.add(job.tool);
      outcomes.push(TOO_SLOW);
    }
  }
  return outcomes;
}

parentPort?.on('message', (jobs: Job[]) => parentPort?.postMessage(judgeAll(jobs)));
