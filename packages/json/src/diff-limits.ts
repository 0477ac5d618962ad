export const MAX_COMPARED = 2_000_000;
export const MAX_DIFF_LINES = 1000;
