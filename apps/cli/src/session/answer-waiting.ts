import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { ANSWER_ACTIONS, readAnswer } from '@mcp-inspect/protocol';
import { CommandError } from '../exit.ts';
import { flushOutput, oneLine, printStderr } from '../output/terminal.ts';
import { MAX_UNSENT_STDERR, type RemoteCaller, remoteCaller, type Served } from './remote-caller.ts';
import { SIGN_IN } from './waiting.ts';

const MAX_SUMMARY_LENGTH = 100;

function findParked({ parked }: Served, id: string): RemoteCaller | undefined {
  return [...parked].findLast((each) =>
    id === SIGN_IN ? each.hasWaitedForSignIn : each.visit?.questionIds.includes(Number(id)),
  );
}

/** The id of the one thing that waits. */
function chooseQuestion(served: Served): string {
  const { questions, signIn } = served.shared.live;
  const waiting = questions
    .list(() => 0)
    .map(({ id, method }) => {
      const asked = stringAt(questions.paramsOf(id) ?? '{}', ['message']) ?? method;
      return [String(id), oneLine(asked).slice(0, MAX_SUMMARY_LENGTH)];
    });
  if (signIn.state() || (waiting.length === 0 && findParked(served, SIGN_IN))) waiting.push([SIGN_IN, '']);
  const [[id] = [], another] = waiting;
  if (id === undefined) throw new CommandError(t('No question waits in the session "{name}".', { name: served.name }));
  if (!another) return id;
  const lines = waiting.map((pair) => `  --question ${pair.join('  ')}`);
  throw new CommandError([t('Several questions wait. Add one of these:'), ...lines].join('\n'));
}

/** Gives the answer. Returns false if the question no longer waits. */
function deliver({ shared: { live } }: Served, id: string, given: string): boolean {
  const actions = ANSWER_ACTIONS.join(', ');
  if (id === SIGN_IN) {
    if (!ANSWER_ACTIONS.includes(given))
      throw new CommandError(t('The answer to a sign-in is one of: {actions}.', { actions }));
    const isWaiting = live.signIn.state() !== undefined;
    if (given !== 'accept') live.signIn.cancel();
    return isWaiting;
  }
  const found = live.questions.find(Number(id));
  if (!found) return false;
  const answer = readAnswer(given, found.question);
  if (!answer)
    throw new CommandError(
      t('The answer must be a JSON object or one of: {actions}. The question still waits.', { actions }),
    );
  live.questions.answer(Number(id), answer);
  return true;
}

/** Answers, and then prints what the command that was asked goes on to print. */
export async function answerWaiting(given: string, options: { question?: string; json?: boolean }): Promise<void> {
  const caller = remoteCaller();
  const { served } = caller;
  const id = options.question ?? chooseQuestion(served);
  const parked = findParked(served, id);
  const wasWaiting = deliver(served, id, given);
  if (!parked) {
    if (!wasWaiting)
      throw new CommandError(
        t('No question {id} waits in the session "{name}". If it was answered, the log has its result.', {
          id,
          name: served.name,
        }),
      );
    if (id === SIGN_IN && given === 'accept') throw new CommandError(t('The sign-in waits in the page. Do it there.'));
    printStderr(t('Answered. No command was waiting for it, so see the page or the log for what follows.'), 'dim');
    return;
  }
  if (!wasWaiting && id !== SIGN_IN)
    printStderr(t('This answer was not sent: the question was answered in the page, or withdrawn.'), 'yellow');
  if (parked.hasDroppedStderr)
    printStderr(
      t('More than {limit} of output came while the call waited, so its start is left out. The log has all of it.', {
        limit: formatBytes(MAX_UNSENT_STDERR),
      }),
      'yellow',
    );
  if (options.json && parked.options) parked.options.json = true;
  flushOutput();
  caller.handOver(parked);
  // A cancelled sign-in is withdrawn a moment later.
  await new Promise(setImmediate);
  parked.announceWaiting?.();
}
