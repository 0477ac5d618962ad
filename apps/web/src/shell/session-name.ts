import type { SessionState } from '@mcp-inspect/proxy/contract';
import type { Target } from '@mcp-inspect/trace/target';

const lastSegment = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The host of a URL, or the script or package in a command. */
export function targetName(target: Target): string {
  if ('url' in target) return target.url.replace(/^\w+:\/\/([^/]*@)?|[/?#].*/g, '');
  const script = target.args.find((arg) => /\.([cm]?[jt]s|py|jar|dll|go|rb|php)$/.test(arg));
  return lastSegment(script ?? target.args.find((arg) => /^(?!-)\S*(mcp|server)\S*$/.test(arg)) ?? target.command);
}

export function sessionName({ overview, target, tracePath }: SessionState): string {
  return overview.serverName || (target ? targetName(target) : lastSegment(tracePath ?? 'trace'));
}
