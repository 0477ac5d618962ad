import type { TokenFacts, TraceEvent } from './events.ts';

const MAX_STEPS = 60;

/** The latest steps of signing in, and the token in use. */
export class AuthLog {
  /** `auth` events, and the requests that OAuth made. */
  readonly steps: number[] = [];
  token?: TokenFacts;
  hasFailed = false;

  add(event: TraceEvent): void {
    if (event.type !== 'auth' && !(event.type === 'http-request' && event.auth)) return;
    if (this.steps.push(event.seq) > MAX_STEPS) this.steps.shift();
    if (event.type !== 'auth') return;
    this.hasFailed = event.step === 'failed';
    if (event.token || event.step === 'signed-out') this.token = event.token;
  }
}
