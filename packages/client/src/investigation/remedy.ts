import type { Change } from '@mcp-inspect/diagnosis';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol';
import { maskMarkedSecrets } from '@mcp-inspect/protocol';
import type { Session } from '../session.ts';
import { splitCommandLine } from './command-facts.ts';
import { pathsNear } from './endpoints.ts';
import { Launcher } from './launcher.ts';

function changeCommand(target: Target & CommandTarget, change: Change): Target {
  switch (change.kind) {
    case 'command':
      return { ...target, command: change.to };
    case 'runner': {
      const isScript = /\.(py|[cm]?js)$/.test(target.command);
      return { ...target, command: change.to, args: isScript ? [target.command, ...target.args] : target.args };
    }
    case 'split': {
      const [command = '', ...args] = splitCommandLine(target.command);
      return { ...target, command, args: [...args, ...target.args] };
    }
    case 'docker-stdin': {
      const at = target.args.findIndex((arg) => arg === 'run' || arg === 'exec');
      return { ...target, args: target.args.toSpliced(at + 1, 0, '-i') };
    }
    case 'cwd':
      return { ...target, cwd: change.to };
    case 'no-cwd':
      return { ...target, cwd: undefined };
    case 'variable':
      return { ...target, env: { ...target.env, [change.name]: change.to } };
    case 'url':
      return { url: change.to, headers: [], protocol: target.protocol, timeoutMs: target.timeoutMs };
    default:
      return target;
  }
}

function changeUrl(target: Target & UrlTarget, change: Change): Target {
  const url = new URL(target.url);
  // The path in `change.to` has its secrets masked, so look up the real path.
  const known = [url.pathname, ...pathsNear(url.pathname)];
  if (change.kind === 'path') url.pathname = known.find((path) => maskMarkedSecrets(path) === change.to) ?? change.to;
  else if (change.kind === 'scheme') url.protocol = change.to;
  return { ...target, url: url.href, transport: undefined };
}

/** Changes how the session will next connect. */
export function applyChange(session: Session, change: Change): void {
  const { target, launcher } = session;
  if (change.kind === 'negotiate') session.target = { ...target, protocol: undefined };
  else if (launcher) launcher.target = changeCommand(launcher.target, change) as CommandTarget;
  else if ('url' in target) session.target = changeUrl(target, change);
  else if (change.kind === 'over-http') session.launcher = new Launcher(session, { ...target, overHttp: true });
  else session.target = changeCommand(target, change);
}
