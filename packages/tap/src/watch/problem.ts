import { investigateProcess } from '@mcp-inspect/client';
import { diagnose } from '@mcp-inspect/diagnosis';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { type CommandTarget, type Failure, failureText } from '@mcp-inspect/protocol';
import { ConnectionState, type Recorder } from '@mcp-inspect/trace';

const NOT_RUNNING = msg(
  'tap.watch.not-running',
  'The server is not running. mcp-inspect starts it again at the next save of its source.',
);

/** Follows a tap's events, to say why its latest server failed. */
export class ProblemFinder {
  private connection = new ConnectionState();

  constructor(
    private readonly recorder: Recorder,
    private readonly target: CommandTarget,
  ) {
    recorder.listen((event) => {
      if (event.type === 'connect') this.connection = new ConnectionState();
      this.connection.add(event, []);
    });
  }

  /** The cause and the fix, a line each. Call it before `close` is recorded, while requests can still be answered. */
  async explain(failure: Failure): Promise<Translatable[]> {
    const { connection, recorder, target } = this;
    await investigateProcess(recorder, target, failure, connection.attempt);
    connection.failure = failure;
    const diagnosis = failure.kind === 'refused' ? undefined : diagnose(connection);
    if (!diagnosis) return [failureText(failure), NOT_RUNNING];
    const { cause, details = [], fix, run } = diagnosis;
    return [
      cause,
      ...details.map(([label, value]) => msg('tap.watch.detail', '{label}: {value}', { label, value })),
      fix,
      ...(run ? [msg('tap.watch.run', 'Run: `{run}`', { run })] : []),
      NOT_RUNNING,
    ];
  }
}
