import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import { maskNamedArgs, maskTarget } from '@mcp-inspect/protocol';
import { HELD_DRAFT_PREFIX } from '@mcp-inspect/tap/browser';
import { hasDraftShape } from './draft-shapes.ts';
import { StateFile } from './state-file.ts';
import type { StateFolder } from './state-folder.ts';

const SAVE_DELAY_MS = 200;

/**
 * Identifies a server regardless of its secrets, revision or timeout. It must stay stable, because draft files are
 * named after it.
 */
export function serverKey(target: Target): string {
  const masked = maskTarget(target);
  // Do not use `masked.args`: a change to the masking inside arguments would change the key, and stored drafts would
  // not be found.
  const args = 'url' in target ? [] : maskNamedArgs(target.args);
  const identity = 'url' in masked ? [masked.url] : [resolve(masked.cwd ?? '.'), masked.command, ...args];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
}

/** What the user has typed for one server. If the constructor gets no `stored` location, the drafts stay in memory. */
export class Drafts {
  readonly name?: string;
  /** Says which drafts of the file could not be used. */
  readonly notice?: Translatable;
  private readonly file?: StateFile;
  private readonly values: Map<string, unknown>;
  private readonly unsaved = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(stored?: { folder: StateFolder; name: string }) {
    this.name = stored?.name;
    if (stored) this.file = new StateFile(stored.folder.path('drafts', `${stored.name}.json`), 'mcp-inspect-drafts', 1);
    this.values = new Map(Object.entries(asObject(this.file?.read().drafts)));
    this.notice = this.setAsideDamaged();
  }

  get problem(): Translatable | undefined {
    return this.file?.problem;
  }

  all(): Record<string, unknown> {
    return Object.fromEntries(this.values);
  }

  get(key: string): unknown {
    return this.values.get(key);
  }

  set(key: string, value: unknown): void {
    this.values.set(key, value);
    // Drafts for held frames are not saved, because those frames end with the session.
    if (key.startsWith(HELD_DRAFT_PREFIX)) return;
    this.unsaved.add(key);
    this.timer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unsaved.size === 0) return;
    const changes = Object.fromEntries([...this.unsaved].map((key) => [key, this.values.get(key)]));
    if (this.file?.update((file) => ({ ...file, drafts: { ...asObject(file.drafts), ...changes } })))
      this.unsaved.clear();
  }

  private setAsideDamaged(): Translatable | undefined {
    const damaged = [...this.values].filter(([key, value]) => !hasDraftShape(key, value));
    if (!this.file || damaged.length === 0) return undefined;
    const keys = damaged.map(([key]) => key);
    for (const key of keys) this.values.delete(key);
    this.file.update((file) => ({
      ...file,
      drafts: Object.fromEntries(Object.entries(asObject(file.drafts)).filter(([key]) => !keys.includes(key))),
      setAside: [...asArray(file.setAside), Object.fromEntries(damaged)],
    }));
    return msg(
      'drafts.set-aside',
      'Some saved input in {path} is damaged, so it is not shown: {keys}. It is kept in that file under "setAside".',
      { path: this.file.path, keys: keys.slice(0, 10) },
    );
  }
}
