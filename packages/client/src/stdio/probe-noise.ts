const FIRST_LINE = /Failed to validate request|validation errors? for ClientRequest/;
const NEXT_LINE = /^(\s{20,}(?!\s|INFO|DEBUG|WARNING|ERROR|CRITICAL)|\s{2,4}\S|\w+Request(\.\S+)*\s*$)/;

/** Spots the pages of validation errors that Python servers print when asked for `server/discover`. */
export class ProbeNoise {
  private state: 'unexpected' | 'expected' | 'running' = 'unexpected';

  expect(): void {
    this.state = 'expected';
  }

  /** Call it with every line of stderr, in order. */
  includes(line: string): boolean {
    if (this.state === 'expected' && FIRST_LINE.test(line)) this.state = 'running';
    else if (this.state === 'running' && !NEXT_LINE.test(line)) this.state = 'unexpected';
    return this.state === 'running';
  }
}
