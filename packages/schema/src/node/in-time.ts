// A schema's regular expression may never finish. Only a `vm` timeout can stop it without ending the thread.
import { createContext, Script } from 'node:vm';
import { validate } from '../validate.ts';
import { TOO_SLOW, timeLimitMs, unchecked, type Violation } from '../violation.ts';

/** Even on an idle machine, a thread's CPU time is a little less than the elapsed time. */
const MARGIN = 1.25;
const MAX_GROWTH = 8;

const script = new Script('work()');
const scope = createContext();

/**
 * Runs `work`, or returns undefined once it has used `limitMs` of CPU time. The `vm` timeout counts elapsed time, so
 * if a busy machine delayed the work, it is started again with a longer timeout.
 */
export function withinCpuTime<Result>(limitMs: number, work: () => Result): Result | undefined {
  for (let timeout = limitMs * MARGIN; ; ) {
    const before = process.cpuUsage();
    scope.work = work;
    try {
      return script.runInContext(scope, { timeout: Math.ceil(timeout) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    } finally {
      scope.work = undefined;
    }
    const { user, system } = process.cpuUsage(before);
    const usedMs = (user + system) / 1000;
    if (usedMs >= limitMs) return undefined;
    timeout *= MARGIN * Math.min(limitMs / usedMs, MAX_GROWTH);
  }
}

/** If validation times out, it runs again without regular expressions, so the rest is still checked. */
export function validateInTime(schema: string, value: string): Violation[] {
  const limitMs = timeLimitMs(value.length);
  return (
    withinCpuTime(limitMs, () => validate(schema, value)) ??
    withinCpuTime(limitMs, () => validate(schema, value, TOO_SLOW)) ??
    unchecked(TOO_SLOW)
  );
}
