import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isObject, type PlainObject, parsePlain } from '@mcp-inspect/json/plain';
import { writeFileSync } from 'atomically';
import { whileLocked } from './file-lock.ts';

/** A versioned JSON file of ours. One that cannot be understood is reported and never overwritten. */
export class StateFile {
  /** Why it could not be read or written the last time. */
  problem?: string;

  constructor(
    readonly path: string,
    private readonly format: string,
    private readonly version: number,
  ) {}

  read(): PlainObject {
    return this.attempt(() => this.load()) ?? {};
  }

  /** Reads afresh before it writes, so that another instance's changes stay. False if it failed. */
  update(change: (content: PlainObject) => PlainObject): boolean {
    this.attempt(() => {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      whileLocked(this.path, () => {
        const content = { format: this.format, version: this.version, ...change(this.load()) };
        writeFileSync(this.path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, timeout: 200 });
      });
    });
    return this.problem === undefined;
  }

  private attempt<Value>(action: () => Value): Value | undefined {
    try {
      this.problem = undefined;
      return action();
    } catch (error) {
      this.problem = `Cannot use ${this.path}: ${(error as Error).message}`;
      return undefined;
    }
  }

  private load(): PlainObject {
    let text: string;
    try {
      text = new TextDecoder().decode(readFileSync(this.path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {};
      throw error;
    }
    const content = parsePlain(text);
    if (!isObject(content) || content.format !== this.format) {
      throw new Error('it is damaged. It is left as it is; move it away to start afresh.');
    }
    if (content.version !== this.version) {
      throw new Error(
        `it has format version ${content.version}, and this mcp-inspect reads ${this.version}. Update mcp-inspect.`,
      );
    }
    return content;
  }
}
