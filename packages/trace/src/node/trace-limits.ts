/** Recording stops when either limit is reached. */
export const MAX_TRACE_EVENTS = 10_000_000;
export const MAX_TRACE_BYTES = 10_000_000_000;

/** Just under the longest string that Node can hold. */
export const MAX_LINE_BYTES = 500_000_000;
