import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorText, msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { isObject, type PlainObject, parsePlain } from '@mcp-inspect/json';
import { writeFileSync } from 'atomically';
import { whileLocked } from './file-lock.ts';

/** A versioned JSON file in the state folder. A damaged or unsupported file is reported and never overwritten. */
export class StateFile {
  /** Why it could not be read or written the last time. */
  problem?: Translatable;

  constructor(
    readonly path: string,
    private readonly format: string,
    private readonly version: number,
  ) {}

  read(): PlainObject {
    return this.attempt(() => this.load()) ?? {};
  }

  /** Reads the file again before writing, to keep changes from other instances. Returns false on failure. */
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
      this.problem =
        error instanceof UserError
          ? error.text
          : msg('state.unusable', 'Cannot use {path}: {reason}', { path: this.path, reason: errorText(error) });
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
      throw new UserError(
        msg(
          'state.damaged',
          'The file {path} is damaged. It was not changed. Move it away to start with an empty one.',
          { path: this.path },
        ),
      );
    }
    if (content.version !== this.version) {
      throw new UserError(
        msg(
          'state.other-version',
          'The file {path} has format version {found}, and this mcp-inspect reads {supported}. Update mcp-inspect.',
          { path: this.path, found: String(content.version), supported: this.version },
        ),
      );
    }
    return content;
  }
}
