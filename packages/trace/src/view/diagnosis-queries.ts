import type { OutputLine } from '../diagnosis/attempt.ts';
import { diagnose } from '../diagnosis/diagnose.ts';
import type { Diagnosis } from '../diagnosis/diagnosis.ts';
import { plainOutput } from '../diagnosis/exit.ts';
import { connectionSteps, type Step } from '../diagnosis/steps.ts';
import type { TraceView } from './trace-view.ts';

export interface ConnectionReport {
  steps: Step[];
  /** Absent unless the connection failed. */
  diagnosis?: Diagnosis;
  output: OutputLine[];
  /** The log row that shows the cause best. */
  row: number;
}

export function connectionReport({ conversation: { connection, rows } }: TraceView): ConnectionReport {
  const { attempt, closeSeq = 0 } = connection;
  const diagnosis = diagnose(connection);
  return {
    steps: connectionSteps(connection, diagnosis?.step),
    diagnosis,
    output: plainOutput(attempt),
    row: rows.rowOf(diagnosis?.line?.seq ?? attempt.response?.seq ?? closeSeq),
  };
}
