import type { OutputLine, TraceView } from '@mcp-inspect/trace';
import { diagnose } from './diagnose.ts';
import type { Diagnosis } from './diagnosis.ts';
import { outputWithoutColour } from './exit.ts';
import { missingStackAdvice } from './missing-stack.ts';
import { connectionSteps, type Step } from './steps.ts';

export interface ConnectionReport {
  steps: Step[];
  /** Absent unless the connection failed. */
  diagnosis?: Diagnosis;
  output: OutputLine[];
  /** The log row that shows the cause best. */
  row: number;
}

function connectionReport({ conversation: { connection, rows } }: TraceView): ConnectionReport {
  const { attempt, closeSeq = 0 } = connection;
  const diagnosis = diagnose(connection);
  return {
    steps: connectionSteps(connection, diagnosis?.step),
    diagnosis,
    output: outputWithoutColour(attempt),
    row: rows.rowOf(diagnosis?.line?.seq ?? attempt.response?.seq ?? closeSeq),
  };
}

const stackAdvice = ({ conversation }: TraceView) => missingStackAdvice(conversation.connection);

/** The page's queries about a connection. They use no Node API, so they also run in an exported page. */
export const diagnosisQueries = { connectionReport, stackAdvice };
