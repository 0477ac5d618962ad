import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Translatable } from '@mcp-inspect/i18n';
import { EVAL_LIMITS, type EvalReport, summarize } from '@mcp-inspect/model';
import { StateFile } from '../state/state-file.ts';

const FILE_NAME = /^([0-9a-f]+)\.json$/;

/** One server's reports in the state folder, a file each. A file that cannot be read is left as it is. */
export class StoredReports {
  /** By id. Undefined for a file that cannot be read. */
  private readonly known = new Map<string, EvalReport | undefined>();
  /** Those that could not be written. They last as long as this process. */
  private readonly unsaved = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Newest first. */
  list(): EvalReport[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const ids = new Set([...names.flatMap((name) => FILE_NAME.exec(name)?.[1] ?? []), ...this.unsaved]);
    for (const id of ids) if (!this.known.has(id)) this.known.set(id, this.read(id));
    const reports = [...ids].flatMap((id) => this.known.get(id) ?? []);
    return reports.sort((one, other) => other.startedAt.localeCompare(one.startedAt));
  }

  /** Returns why the report could not be written. */
  save(report: EvalReport): Translatable | undefined {
    const file = this.fileOf(report.id);
    this.known.set(report.id, report);
    if (!file.update(() => ({ report }))) this.unsaved.add(report.id);
    else for (const { id } of this.list().slice(EVAL_LIMITS.storedReports)) this.remove(id);
    return file.problem;
  }

  remove(id: string): void {
    if (!this.list().some((report) => report.id === id)) return;
    if (!this.unsaved.delete(id)) rmSync(this.fileOf(id).path, { force: true });
    this.known.delete(id);
  }

  private fileOf(id: string): StateFile {
    return new StateFile(join(this.folder, `${id}.json`), 'mcp-inspect-eval', 1);
  }

  private read(id: string): EvalReport | undefined {
    try {
      // Summing up reads every case and run, so it throws if the report has been damaged.
      const report = summarize(this.fileOf(id).read().report as EvalReport);
      return report.id === id && typeof report.startedAt === 'string' ? report : undefined;
    } catch {
      return undefined;
    }
  }
}
