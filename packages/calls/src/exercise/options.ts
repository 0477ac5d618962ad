export interface CaseOptions {
  seed: number;
  most: number;
  /** The arguments that every case starts from, as exact JSON. The schema's example unless given. */
  usual?: string;
}

export const DEFAULT_CASES = { seed: 1, most: 50 };
export const MAX_SEED = 999_999_999;
export const MAX_CASES = 500;
/** After this long with no reply, a case has hung, unless the target has a timeout of its own. */
export const HANG_MS = 10_000;
