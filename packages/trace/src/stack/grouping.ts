import { readablePart } from './stack.ts';

export const MAX_STACK_LINES = 2000;
/** An error's message has no end mark. Its lines come in one write, so they are this close together. */
const SAME_WRITE_MS = 8;
const MAX_MESSAGE_LINES = 40;
/** Rich indents a record by this much when it prints the time and the level. */
export const RICH_LEVEL_MARGIN = 24;

/** Most lines fail this one test, which keeps a flood fast. */
const MAY_START = /Error|Exception|Traceback|panic|fatal error|goroutine |File "|\sat |[jt]sx?:\d|^node:/;
/** In a narrow column, Rich wraps these words, or cuts them short in the title of a box. */
export const PYTHON_HEADER =
  /Traceback \(most recent(?: call(?: last\):)?)?$|[╭┌+][─-]+ Traceback \(most|[+|] Exception Group Traceback(?: \(most)?$/;
export const PYTHON_CHAIN = /^(?:The above exception was|During handling of the above)/;
const PYTHON_FRAME = /^ {2}File ".+", line \d+/;
const PYTHON_GROUP = /^ {2,}[|+]|^\s*[│╰└]/;
const RICH_MEMBER = /^[╭┌+][─-]+ Sub-exception/;
export const GO_HEADER = /^(?:panic|fatal error): |\bpanic serving /;
export const GOROUTINE = /^goroutine \d+ .*\]:$/;
const GO_LINE = /^$|^\t|^created by |^\S+\(.*\)$|^\[signal |^runtime stack:|^\.\.\..* elided/;
export const RUST_HEADER = /^thread '.*' (?:\(\d+\) )?panicked at /;
const RUST_LINE = /^stack backtrace:|^\s+\d+: |^\s+at |^note: .*RUST_BACKTRACE/;
export const AT_FRAME = /^\s+at (?:.*\)|.*[^\d:\s]:\d+(?::\d+)?|.*<anonymous>|.*:line \d+)(?: \{|,| ~?\[.*\])?$/;
export const ERROR_HEADER =
  /^(?:Exception in thread ".*" |Unhandled [Ee]xception[.:] |(?:[^:\s][^:]{0,60}: )?[\w.$]*(?:Error|Exception)(?: \[\w+\])?(?::|$))/;
/** Node prints the place and its line of source above an error that nothing caught. */
export const NODE_PLACE = /^(?:file:\/\/|node:|\/|[A-Za-z]:\\)(?:.*\.[cm]?[jt]sx?|[\w/]+):\d+$/;
const AFTER_AT_FRAME = /^Caused by: |^\s+(?:\.\.\. \d+ |Suppressed: |Caused by: |\[cause\]: |--- End of )/;
const LOG_RECORD =
  /^\s*(?:\[?\d[\d/:.-]{7}|\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL)\b|\{"|Error calling tool |Tool '|Node\.js v\d|exit status \d)/;

/** `message` has an error's line, but no frame yet. */
type State =
  | 'none'
  | 'message'
  | 'frames'
  | 'fields'
  | 'python'
  | 'python-error'
  | 'python-chain'
  | 'python-members'
  | 'go'
  | 'rust';

const indentOf = (line: string) => line.length - line.trimStart().length;

/** Finds, line by line, which lines of output belong together as one stack trace. `parseStack` reads such a group. */
export class StackGrouping {
  private state: State = 'none';
  private lines = 0;
  private messageLines = 0;
  private lastT = 0;
  private margin = 0;
  private isInSourceExcerpt = false;

  /** Whether the newest group is a stack trace that surely has more lines, or may have more frames. */
  get isUnfinished(): boolean {
    return this.state !== 'none' && this.state !== 'message' && this.state !== 'python-error';
  }

  /** Whether the newest line is, or may turn out to be, part of a stack trace. */
  get isOpen(): boolean {
    return this.state !== 'none';
  }

  /** The next line starts a new group. */
  end(): void {
    this.state = 'none';
    this.lines = 0;
  }

  /** Whether this line belongs to the group of the line before it. `t` is its time in milliseconds. */
  joins(text: string, t: number): boolean {
    const isSameWrite = t - this.lastT <= SAME_WRITE_MS;
    this.lastT = t;
    if (this.state === 'none' && !MAY_START.test(text)) {
      this.lines = 1;
      return false;
    }
    const line = readablePart(text);
    if (this.lines > 0 && this.lines < MAX_STACK_LINES && this.continues(line, isSameWrite)) {
      this.lines++;
      return true;
    }
    this.start(line);
    return false;
  }

  private start(line: string): void {
    this.lines = 1;
    this.messageLines = 0;
    this.isInSourceExcerpt = NODE_PLACE.test(line);
    this.margin = PYTHON_HEADER.test(line) ? indentOf(line) : 0;
    // Python indents a group by two, but Rich wraps its lines back to the margin.
    if (this.margin >= RICH_LEVEL_MARGIN && line.includes('+ Exception Group')) this.margin -= 2;
    if (PYTHON_HEADER.test(line) || PYTHON_FRAME.test(line)) this.state = 'python';
    else if (GO_HEADER.test(line) || GOROUTINE.test(line)) this.state = 'go';
    else if (RUST_HEADER.test(line)) this.state = 'rust';
    else if (AT_FRAME.test(line)) this.state = 'frames';
    else this.state = this.isInSourceExcerpt || ERROR_HEADER.test(line) ? 'message' : 'none';
  }

  private enter(state: State): true {
    this.state = state;
    this.messageLines = 0;
    return true;
  }

  private isMoreMessage(line: string, isSameWrite: boolean): boolean {
    const startsAnother =
      LOG_RECORD.test(line) || [PYTHON_HEADER, GO_HEADER, RUST_HEADER].some((header) => header.test(line));
    return isSameWrite && !startsAnother && ++this.messageLines <= MAX_MESSAGE_LINES;
  }

  private continues(line: string, isSameWrite: boolean): boolean {
    switch (this.state) {
      case 'go':
        return GOROUTINE.test(line) || GO_LINE.test(line);
      case 'rust':
        // Since Rust 1.73 the message is the second line.
        if (!RUST_LINE.test(line)) return this.lines === 1 || this.isMoreMessage(line, isSameWrite);
        this.messageLines = MAX_MESSAGE_LINES;
        return true;
      case 'python':
      case 'python-error':
      case 'python-chain':
      case 'python-members':
        return this.continuesPython(line, isSameWrite);
      default:
        return this.continuesFrames(line, isSameWrite);
    }
  }

  /** Node, Java and .NET print the error, and then lines that start with "at". */
  private continuesFrames(line: string, isSameWrite: boolean): boolean {
    if (this.state === 'fields') return line === '}' ? this.enter('frames') : /^\s/.test(line);
    if (AT_FRAME.test(line)) return this.enter(line.endsWith('{') ? 'fields' : 'frames');
    if (this.state === 'frames')
      return AFTER_AT_FRAME.test(line) && this.enter(line.startsWith('Caused') ? 'message' : 'frames');
    if (this.state === 'none') return false;
    if (AFTER_AT_FRAME.test(line)) return true;
    if (!ERROR_HEADER.test(line))
      return this.isMoreMessage(line, isSameWrite || (this.isInSourceExcerpt && this.lines < 5));
    const followsExcerpt = this.isInSourceExcerpt;
    this.isInSourceExcerpt = false;
    return followsExcerpt;
  }

  private continuesPython(line: string, isSameWrite: boolean): boolean {
    if (this.margin >= RICH_LEVEL_MARGIN) return line === '' || indentOf(line) >= this.margin;
    const text = line.trimStart();
    if (PYTHON_CHAIN.test(text)) return this.enter('python-chain');
    const isBoxTop = /^[╭┌+][─-]+ Traceback/.test(text);
    if (PYTHON_HEADER.test(line) && (isBoxTop || /^[T+]/.test(text)))
      return this.state === 'python-chain' && this.enter('python');
    if (RICH_MEMBER.test(text)) return this.enter('python-members');
    if (this.state === 'python-members') return /^(?:[│|╰└+]|$)/.test(text);
    if (PYTHON_GROUP.test(line) || (this.state === 'python' && /^[|+]/.test(text))) {
      // A group ends with a rule, and a box with a border. Only a box has its error below that.
      return /^\+-+$/.test(text) ? this.enter('python-error') : true;
    }
    if (line === '') return this.state !== 'python-error' || ++this.messageLines <= MAX_MESSAGE_LINES;
    if (this.state !== 'python') return this.isMoreMessage(line, isSameWrite);
    return indentOf(line) > this.margin || (!LOG_RECORD.test(line) && this.enter('python-error'));
  }
}
