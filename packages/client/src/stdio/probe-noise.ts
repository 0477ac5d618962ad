const FIRST_LINE = /Failed to validate request|validation errors? for ClientRequest/;
const NEXT_LINE = /^(\s{20,}(?!\s|INFO|DEBUG|WARNING|ERROR|CRITICAL)|\s{2,4}\S|\w+Request(\.\S+)*\s*$)/;

/** Recognizes the long validation errors that Python servers print when they do not know the method of a probe. */
export class ProbeNoise {
  private isExpected = false;
  private isInsideError = false;

  expect(): void {
    this.isExpected = true;
  }

  /** Whether this line is part of such an error. Call it with every line of stderr, in order. */
  includes(line: string): boolean {
    if (this.isExpected && FIRST_LINE.test(line)) [this.isExpected, this.isInsideError] = [false, true];
    else this.isInsideError &&= NEXT_LINE.test(line);
    return this.isInsideError;
  }
}
