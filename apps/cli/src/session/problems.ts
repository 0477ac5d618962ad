import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { listSessionNames } from '@mcp-inspect/inspector/named';
import { MAX_NAME_LENGTH, readRecord, recordPath } from '@mcp-inspect/inspector/session-record';
import { environment } from '../environment.ts';
import { CommandError, EXIT } from '../exit.ts';
import type { Unreached } from './reach.ts';

function describeMissing(name: string): string {
  const { stateFolder } = environment;
  const names = listSessionNames(stateFolder).filter((each) => !readRecord(stateFolder, each).problem);
  return joinSentences(
    t('There is no session named "{name}". A session ends at "session stop", or when it has been idle.', { name }),
    names.length > 0 && t('These are running: {names}.', { names: names.join(', ') }),
    describeStart(name),
  );
}

const describeStart = (name: string) => t('To start it, run: mcp-inspect session start {name} -- TARGET', { name });

export function describeProblem(name: string, { problem, record }: Unreached): string {
  const path = recordPath(environment.stateFolder, name);
  switch (problem) {
    case 'bad-name':
      return t(
        '"{name}" cannot name a session. Use up to {max} letters, digits, ".", "_" and "-", and start with a letter or a digit.',
        { name, max: MAX_NAME_LENGTH },
      );
    case 'missing':
      return describeMissing(name);
    case 'ended':
      return joinSentences(
        t('The session "{name}" is no longer running: its process ended without removing its record.', { name }),
        describeStart(name),
      );
    case 'damaged':
      return t('The record of the session "{name}" is damaged or unreadable. Delete it: {path}', { name, path });
    case 'other-format':
      return t(
        'Another version of mcp-inspect wrote the record of the session "{name}", and this one cannot read it. Use that version, or delete the record: {path}',
        { name, path },
      );
    case 'other-release':
      return t(
        'The session "{name}" runs mcp-inspect {theirs}, and this is {ours}. End it with "mcp-inspect session stop {name}", and start it again.',
        { name, theirs: String(record?.release), ours: environment.version },
      );
    case 'silent':
      return joinSentences(
        t(
          'The session "{name}" does not answer on 127.0.0.1:{port}. Its process, {pid}, may be suspended, or a sandbox may forbid the connection.',
          { name, port: String(record?.port), pid: String(record?.pid) },
        ),
        t('If that process is not mcp-inspect, delete the record: {path}', { path }),
      );
    case 'too-large':
      return t(
        'The piped input is too large for a session, which takes about 150 MB. Save it in a file, and name that.',
      );
    case 'lost':
      return t('The session "{name}" ended while this command was running.', { name });
  }
}

export function explainProblem(name: string, unreached: Unreached): CommandError {
  const isUnreachable = ['missing', 'ended', 'silent', 'lost'].includes(unreached.problem);
  return new CommandError(describeProblem(name, unreached), isUnreachable ? EXIT.connection : EXIT.usage);
}
