import { APP_LIMITS } from '@mcp-inspect/apps';

/** A token bucket, with a limit on what it lets through in all. */
export class Allowance {
  private tokens = APP_LIMITS.burst;
  private at = performance.now();

  constructor(
    private events = APP_LIMITS.events,
    private characters = APP_LIMITS.characters,
  ) {}

  take(length: number): boolean {
    const now = performance.now();
    this.tokens = Math.min(APP_LIMITS.burst, this.tokens + ((now - this.at) / 1000) * APP_LIMITS.perSecond);
    this.at = now;
    if (this.tokens < 1 || this.events < 1 || this.characters < length) return false;
    this.tokens--;
    this.events--;
    this.characters -= length;
    return true;
  }
}
