import type { Target } from '@mcp-inspect/protocol/target';
import { ControlClient } from '@mcp-inspect/tap/control/control-client';
import type { Environment } from '../environment.ts';
import type { Changed } from '../sessions/hosted-session.ts';
import type { Announcement } from './announcements.ts';

/** Of the host's variables, those that a server of ours would not inherit anyway. */
function beyondOurs(target: Target, ours: Environment['variables']): Target {
  if ('url' in target) return target;
  const env = Object.entries(target.env).filter(([name, value]) => ours[name] !== value);
  return { ...target, env: Object.fromEntries(env) };
}

/** Our line to the running tap behind a session. */
export class TapLink {
  readonly control: ControlClient;
  /** Unmasked. It outlives the tap, in memory only. */
  target?: Target;

  constructor({ control }: Announcement, changed: Changed, { variables }: Environment) {
    this.control = new ControlClient(control, () => changed('now'));
    this.control.target().then(
      (target) => {
        this.target = beyondOurs(target, variables);
      },
      () => {}, // It ended first, and is a past tap like any other.
    );
  }
}
