export interface CaseOptions {
  seed: number;
  /** The maximum number of cases. */
  most: number;
  /** The arguments that every case starts from, as exact JSON. The default is the schema's example. */
  usual?: string;
}

export const DEFAULT_CASES = { seed: 1, most: 50 };
export const MAX_SEED = 999_999_999;
export const MAX_CASES = 500;
/** A case counts as hung after this long with no reply. The target's own timeout overrides this. */
export const HANG_TIMEOUT_MS = 10_000;
