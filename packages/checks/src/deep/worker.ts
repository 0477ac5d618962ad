// The thread in which schema libraries load and a server's patterns run. It answers each batch of jobs in order.

import { createContext, Script } from 'node:vm';
import { parentPort } from 'node:worker_threads';
import { errorText, msg } from '@mcp-inspect/i18n';
import { sliceAt } from '@mcp-inspect/json';
import { isFormatViolation } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';
import { checkSchema } from './dialects.ts';
import type { Job, Outcome } from './job.ts';
import { checkMessage } from './sdk-shapes.ts';

const DEADLINE_MS = 2000;
const TOO_SLOW = msg(
  'check.not-checked.too-slow',
  'The check took more than {seconds} s. A slow regular expression in a `pattern` is the usual cause.',
  { seconds: DEADLINE_MS / 1000 },
);
/** Tools whose schema timed out. They are skipped, so that they do not delay every later check. */
const slowTools = new Set<string>();

function checkValue({ text, path, tool, key }: Extract<Job, { kind: 'output' }>): Outcome {
  if (slowTools.has(tool)) return TOO_SLOW;
  const violations = validate(sliceAt(tool, [key ?? 'outputSchema']) ?? '{}', sliceAt(text, path) ?? '{}');
  if (violations[0]?.unchecked) return violations[0].unchecked;
  return violations.map((each) => ({
    path: each.path,
    message: each.message,
    lenient: isFormatViolation(each),
  }));
}

function runJob(job: Job): Outcome {
  try {
    return job.kind === 'message' ? checkMessage(job) : job.kind === 'schema' ? checkSchema(job) : checkValue(job);
  } catch (error) {
    return error instanceof RangeError
      ? msg('check.not-checked.too-deep', 'It is nested too deeply.')
      : errorText(error);
  }
}

// A script's timeout is the one way to interrupt a regular expression and keep the thread.
const script = new Script('work()');
const scope = createContext();

/** Setting a timeout costs more than most jobs, so jobs share one. A job fails only if it uses all the time itself. */
function runJobs(jobs: Job[]): Outcome[] {
  const outcomes: Outcome[] = [];
  scope.work = () => {
    while (outcomes.length < jobs.length) outcomes.push(runJob(jobs[outcomes.length] as Job));
  };
  while (outcomes.length < jobs.length) {
    const first = outcomes.length;
    try {
      script.runInContext(scope, { timeout: DEADLINE_MS });
    } catch {
      if (outcomes.length > first) continue;
      const job = jobs[first] as Job;
      if (job.kind === 'output') slowTools.add(job.tool);
      outcomes.push(TOO_SLOW);
    }
  }
  return outcomes;
}

parentPort?.on('message', (jobs: Job[]) => parentPort?.postMessage(runJobs(jobs)));
