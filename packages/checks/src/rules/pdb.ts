import { PDB_CAUSE } from '@mcp-inspect/diagnosis';
import { msg } from '@mcp-inspect/i18n';
import { isRunMethod } from '@mcp-inspect/protocol';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

/** Newer Python SDKs move prints to stderr, where `stdout-noise` does not see pdb. The call then fails with BdbQuit. */
export const stoppedInPdb: Rule = {
  id: 'stopped-in-pdb',
  severity: 'warning',
  summary: msg('check.stopped-in-pdb.summary', "A stdio server prints pdb's prompt to stderr, as at `breakpoint()`."),
  source: spec('Transports: stdio', 'basic/transports#stdio'),
  watch({ conversation: { connection }, report }) {
    // The prompt may be read just after the call's reply, so the latest call is the best link there is.
    let latestCall: number | undefined;
    return {
      clientMessage({ message, row }) {
        if (isRunMethod(message.method)) latestCall = row;
      },
      stderr({ seq, text }) {
        if (connection.transport !== 'stdio' || !/^(\(Pdb(\+\+)?\)|ipdb>)/.test(text)) return;
        report({ seq, during: latestCall, message: PDB_CAUSE.cause, fix: PDB_CAUSE.fix });
      },
    };
  },
};
