import { msg } from '@mcp-inspect/i18n';
import { isRunMethod } from '@mcp-inspect/protocol';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

/** The panic's own message is on the next line. */
const PANIC = /^thread '.*' (?:\(\d+\) )?panicked at (.+\.rs):(\d+):\d+:$/;

/** A panic in a Tokio task ends only that task. The process keeps running, so no exit diagnosis reports it. */
export const panicDuringCall: Rule = {
  id: 'panic-during-call',
  severity: 'warning',
  summary: msg('check.panic-during-call.summary', 'A Rust server panics while a request is waiting for its reply.'),
  source: spec('Messages: Responses', 'basic#responses'),
  watch({ conversation: { rows }, report }) {
    const running = new Set<number>();
    let panic: { seq: number; file: string; line: string } | undefined;
    return {
      clientMessage: ({ message, row }) => isRunMethod(message.method) && running.add(row),
      reply: ({ row, verdict }) => verdict.status !== 'pending' && running.delete(row),
      stderr({ seq, text }) {
        if (!panic) {
          const [, file, line] = PANIC.exec(text) ?? [];
          if (file && line) panic = { seq, file, line };
          return;
        }
        const { seq: at, ...place } = panic;
        panic = undefined;
        const waiting = [...running].filter((row) => rows.status(row) === 'pending');
        if (waiting.length === 0) return;
        report({
          seq: at,
          during: waiting.length === 1 ? waiting[0] : undefined,
          message: msg(
            'check.panic-during-call.message',
            'The server panicked at `{file}, line {line}`: {error}. If that code was handling a request, rmcp never answers it, and the host waits until its timeout.',
            { ...place, error: quoted(text) },
          ),
          fix: msg(
            'check.panic-during-call.fix',
            'In Rust, make the handler return a `Result`. Check the arguments, and use `?` in place of `unwrap` or `expect`.',
          ),
        });
      },
    };
  },
};
