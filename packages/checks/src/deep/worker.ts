// The thread in which schema libraries load and a server's patterns run. It answers each batch of jobs in order.

import { parentPort } from 'node:worker_threads';
import { errorText, msg } from '@mcp-inspect/i18n';
import { sliceAt } from '@mcp-inspect/json';
import { isFormatViolation, TOO_SLOW, timeLimitMs } from '@mcp-inspect/schema';
import { withinCpuTime } from '@mcp-inspect/schema/node';
import { validate } from '@mcp-inspect/schema/validate';
import { checkSchema } from './dialects.ts';
import { checkFrontMatter } from './front-matter.ts';
import type { Job, Outcome } from './job.ts';
import { checkMessage } from './sdk-shapes.ts';

/** Timeouts per tool. After one timeout the schema's patterns are skipped; after two, the whole schema is skipped. */
const timeouts = new Map<string, number>();

function checkValue({ text, path, tool, key }: Extract<Job, { kind: 'output' }>): Outcome {
  const count = timeouts.get(tool) ?? 0;
  if (count > 1) return TOO_SLOW;
  const schema = sliceAt(tool, [key ?? 'outputSchema']) ?? '{}';
  const violations = validate(schema, sliceAt(text, path) ?? '{}', count > 0 ? TOO_SLOW : undefined);
  if (violations[0]?.unchecked) return violations[0].unchecked;
  return violations
    .filter(({ unchecked }) => !unchecked)
    .map((each) => ({
      path: each.path,
      message: each.message,
      lenient: isFormatViolation(each),
    }));
}

function runJob(job: Job): Outcome {
  try {
    if (job.kind === 'front-matter') return checkFrontMatter(job);
    return job.kind === 'message' ? checkMessage(job) : job.kind === 'schema' ? checkSchema(job) : checkValue(job);
  } catch (error) {
    return error instanceof RangeError
      ? msg('check.not-checked.too-deep', 'It is nested too deeply.')
      : errorText(error);
  }
}

/**
 * Setting a time limit is slower than most jobs, so several jobs run under the same limit. A job that is interrupted
 * starts again with a new limit. It counts as too slow only if it uses up a whole limit alone.
 */
function runJobs(jobs: Job[]): Outcome[] {
  const outcomes: Outcome[] = [];
  while (outcomes.length < jobs.length) {
    const first = outcomes.length;
    const job = jobs[first] as Job;
    withinCpuTime(timeLimitMs(job.text.length), () => {
      while (outcomes.length < jobs.length) outcomes.push(runJob(jobs[outcomes.length] as Job));
    });
    if (outcomes.length > first) continue;
    if (job.kind === 'output') timeouts.set(job.tool, (timeouts.get(job.tool) ?? 0) + 1);
    else outcomes.push(TOO_SLOW);
  }
  return outcomes;
}

parentPort?.on('message', (jobs: Job[]) => parentPort?.postMessage(runJobs(jobs)));
