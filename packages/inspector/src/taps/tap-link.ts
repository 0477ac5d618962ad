import type { Target } from '@mcp-inspect/protocol';
import { ControlClient } from '@mcp-inspect/tap';
import type { Environment } from '../environment.ts';
import type { Changed } from '../sessions/hosted-session.ts';
import type { Announcement } from './announcements.ts';

/** Removes the host's variables that this process has too, since a server inherits those anyway. */
function withoutInheritedVariables(target: Target, inherited: Environment['variables']): Target {
  if ('url' in target) return target;
  const env = Object.entries(target.env).filter(([name, value]) => inherited[name] !== value);
  return { ...target, env: Object.fromEntries(env) };
}

/** The control connection to the running tap behind a session. */
export class TapLink {
  readonly control: ControlClient;
  /** The unmasked target. It is kept after the tap ends, but only in memory. */
  target?: Target;

  constructor({ control }: Announcement, changed: Changed, { variables }: Environment) {
    this.control = new ControlClient(control, () => changed('now'));
    this.control.target().then(
      (target) => {
        this.target = withoutInheritedVariables(target, variables);
      },
      () => {}, // The tap has already ended, so its target stays unknown.
    );
  }
}
