// On Windows, a test that needs POSIX is skipped, with the reason. The helpers that need it say so themselves.
type Skip = (reason: string) => void;

let skip: Skip = () => {};

/** Each runner says how it skips the test that is running. */
export function skipTestsWith(how: Skip): void {
  skip = how;
}

/** On Windows this ends the test as skipped: `needsPosix('a shell')`. */
export function needsPosix(what: string): void {
  if (process.platform === 'win32') skip(`This test needs ${what}, as on Linux and macOS.`);
}
