import { t } from '@mcp-inspect/i18n/translate';
import type { Command } from 'commander';

/** Gives a command its arguments, options and action. `target` is what followed `--`. */
export type DefineCommand = (command: Command, target: string[]) => Command;

export type CommandGroup = 'server' | 'diagnosis' | 'model' | 'debug' | 'test' | 'session' | 'stored';

interface CommandEntry {
  group: CommandGroup;
  /** A function, because this table is read before the language is set. */
  summary(): string;
  usage: string;
  load(): Promise<{ define: DefineCommand }>;
}

export const COMMANDS: Record<string, CommandEntry> = {
  list: {
    group: 'server',
    summary: () => t("List a server's tools, resources, templates and prompts"),
    usage: '[tools|resources|templates|prompts] [options] -- TARGET',
    load: () => import('./commands/list.ts'),
  },
  describe: {
    group: 'server',
    summary: () => t("Show a tool's arguments, output and annotations, with an example call"),
    usage: 'TOOL [options] -- TARGET',
    load: () => import('./commands/describe.ts'),
  },
  call: {
    group: 'server',
    summary: () => t('Call a tool'),
    usage: 'TOOL [key=text | key:=json]... [options] -- TARGET',
    load: () => import('./commands/call.ts'),
  },
  read: {
    group: 'server',
    summary: () => t('Read a resource'),
    usage: 'URI [options] -- TARGET',
    load: () => import('./commands/read.ts'),
  },
  prompt: {
    group: 'server',
    summary: () => t('Get a prompt'),
    usage: 'NAME [key=text]... [options] -- TARGET',
    load: () => import('./commands/prompt.ts'),
  },
  send: {
    group: 'server',
    summary: () => t('Send any request'),
    usage: 'METHOD [PARAMS_JSON] [options] -- TARGET',
    load: () => import('./commands/send.ts'),
  },
  check: {
    group: 'diagnosis',
    summary: () => t('Find faults in a server or a trace, without calling a tool'),
    usage: '[options] (-- TARGET | TRACE)',
    load: () => import('./commands/check.ts'),
  },
  log: {
    group: 'diagnosis',
    summary: () => t('Print the log of a trace or a session, or one event of it'),
    usage: '(TRACE | --session NAME) [--filter FILTER] [--since SEQ] [--event SEQ]',
    load: () => import('./commands/log.ts'),
  },
  ask: {
    group: 'model',
    summary: () => t("Ask a model in words, and see how it uses the server's tools"),
    usage: 'TEXT --model PROVIDER/NAME [--allow TOOL|all]... [options] -- TARGET',
    load: () => import('./commands/ask.ts'),
  },
  eval: {
    group: 'model',
    summary: () => t('Measure how often a model picks the right tool and arguments'),
    usage: '[FILE] --model PROVIDER/NAME [--runs N] [--baseline REPORT] [options] -- TARGET',
    load: () => import('./commands/eval.ts'),
  },
  diff: {
    group: 'debug',
    summary: () => t('Compare two catalogs, or a server with its baseline, and fail on a change that matters'),
    usage: 'BEFORE [options] (AFTER | -- TARGET)',
    load: () => import('./commands/diff.ts'),
  },
  tap: {
    group: 'debug',
    summary: () => t("Record a real host's traffic with a server"),
    usage: '[--listen PORT] -- TARGET',
    load: () => import('./commands/tap.ts'),
  },
  test: {
    group: 'test',
    summary: () => t('Run the saved calls, and compare each reply with what is expected'),
    usage: '[FILE] [--junit FILE] [options] -- TARGET',
    load: () => import('./commands/test.ts'),
  },
  exercise: {
    group: 'test',
    summary: () => t('Call tools with normal, boundary and wrong arguments'),
    usage: 'TOOL... [options] -- TARGET',
    load: () => import('./commands/exercise.ts'),
  },
  session: {
    group: 'session',
    summary: () => t('Keep a server running between commands, which then take --session NAME'),
    usage: 'start NAME [--watch] [options] -- TARGET | list | stop NAME | restart NAME',
    load: () => import('./commands/session.ts'),
  },
  answer: {
    group: 'session',
    summary: () => t('Answer the question that waits in a session, and print the result of its call'),
    usage: 'ANSWER --session NAME',
    load: () => import('./commands/answer.ts'),
  },
  skill: {
    group: 'session',
    summary: () => t('Print a SKILL.md that teaches a coding agent these commands'),
    usage: '> SKILL.md',
    load: () => import('./commands/skill.ts'),
  },
  open: {
    group: 'stored',
    summary: () => t('Show a trace on the page, with no server'),
    usage: 'TRACE [options]',
    load: () => import('./commands/open.ts'),
  },
  export: {
    group: 'stored',
    summary: () => t('Save a trace as HTML, HAR or JSONL, with likely secrets masked'),
    usage: 'TRACE [--format html|har|jsonl] --output FILE [--no-mask]',
    load: () => import('./commands/export.ts'),
  },
  prune: {
    group: 'stored',
    summary: () => t('Delete old traces from the state folder'),
    usage: '--older-than AGE',
    load: () => import('./commands/prune.ts'),
  },
  'sign-out': {
    group: 'stored',
    summary: () => t("Forget a server's OAuth tokens"),
    usage: 'URL | --all',
    load: () => import('./commands/sign-out.ts'),
  },
};
