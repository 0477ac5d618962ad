import { t } from '@mcp-inspect/i18n/translate';
import type { SessionState } from '@mcp-inspect/inspector/contract';
import type { Target } from '@mcp-inspect/protocol';

const lastSegment = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The host of a URL, or the script or package in a command. */
export function targetName(target: Target): string {
  if ('url' in target) return target.url.replace(/^\w+:\/\/([^/]*@)?|[/?#].*/g, '');
  const script = target.args.find((arg) => /\.([cm]?[jt]s|py|jar|dll|go|rb|php)$/.test(arg));
  return lastSegment(script ?? target.args.find((arg) => /^(?!-)\S*(mcp|server)\S*$/.test(arg)) ?? target.command);
}

export function sessionName({ overview, target, tracePath }: SessionState): string {
  return target?.name || overview.serverName || (target ? targetName(target) : lastSegment(tracePath ?? t('trace')));
}

/** The session's position among the sessions with the same name, starting at 1. */
export function duplicateNameNumber(session: SessionState, all: SessionState[]): number {
  const name = sessionName(session);
  return all.filter((each) => sessionName(each) === name).findIndex(({ id }) => id === session.id) + 1;
}
