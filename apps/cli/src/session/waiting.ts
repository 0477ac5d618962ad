// What a command says when it returns with exit 7.
import { t } from '@mcp-inspect/i18n/translate';
import type { SignInState } from '@mcp-inspect/inspector/contract';
import { compact, objectText, sliceAt } from '@mcp-inspect/json';
import { type Question, shellCommand } from '@mcp-inspect/protocol';
import { exampleFor } from '@mcp-inspect/schema/example';
import { EXIT } from '../exit.ts';
import { describeQuestion, fieldsOf } from '../headless/terminal-questions.ts';
import { boundedText } from '../output/bounds.ts';
import { flushOutput, printJson, printStderr } from '../output/terminal.ts';
import type { RemoteCaller } from './remote-caller.ts';

/** The id of a sign-in, for `answer --question`. A session has at most one at a time. */
export const SIGN_IN = 'sign-in';

interface Waiting {
  id: string;
  /** For people. */
  text: string;
  /** An answer that would be accepted. */
  answer: string;
  advice: string;
  /** More members for `--json`, as JSON text. */
  members: Record<string, string | undefined>;
}

function describeWaitingQuestion(id: number, question: Question): Waiting {
  const { method, params } = question;
  const schema = sliceAt(params, ['requestedSchema']);
  const fields = fieldsOf(schema).map(({ label, about = '' }) => `  ${label} ${about}`.trimEnd());
  const isSampling = method !== 'elicitation/create';
  return {
    id: String(id),
    text: [describeQuestion(question), ...fields].join('\n'),
    answer: isSampling ? t('Your reply') : schema ? compact(exampleFor(schema)) : 'accept',
    advice: t('The call waits. Run this with your own answer, or with decline or cancel in its place:'),
    members: { kind: '"question"', method: JSON.stringify(method), params: compact(params) },
  };
}

function describeSignIn({ issuer, scope, ticket }: SignInState, link: string): Waiting {
  const { origin } = new URL(link);
  const url = `${origin}/oauth/start?${new URLSearchParams({ ticket, origin })}`;
  const text = scope
    ? t('The server wants you to sign in at {issuer}, for {scope}. Open this link in a browser:', { issuer, scope })
    : t('The server wants you to sign in at {issuer}. Open this link in a browser:', { issuer });
  const [issuerJson, scopeJson, urlJson] = [issuer, scope, url].map((each) => JSON.stringify(each));
  return {
    id: SIGN_IN,
    text: `${text}\n  ${url}`,
    answer: 'accept',
    advice: t(
      'The command goes on after the sign-in. Then run this for its result, or give cancel in place of accept:',
    ),
    members: { kind: '"sign-in"', issuer: issuerJson, scope: scopeJson, url: urlJson },
  };
}

function findWaiting({ visit, served }: RemoteCaller): Waiting | undefined {
  const signIn = visit?.waitingSignIn();
  if (signIn) return describeSignIn(signIn, served.link);
  const [id] = visit?.waitingQuestions() ?? [];
  const found = id && served.shared.live.questions.find(id);
  return found ? describeWaitingQuestion(id, found.question) : undefined;
}

/** If the command waits for the user, says how to answer and lets the terminal go. */
export function announceWaiting(caller: RemoteCaller): void {
  const waiting = findWaiting(caller);
  if (waiting?.id === SIGN_IN) caller.hasWaitedForSignIn = true;
  if (!waiting || !caller.isAttached || caller.isCancelled) return;
  const { id, text, answer, advice, members } = waiting;
  const json = caller.options?.json ? ['--json'] : [];
  const args = ['answer', answer, '--session', caller.served.name, '--question', id, ...json];
  const command = shellCommand(['mcp-inspect', ...args], process.platform);
  if (json.length > 0) {
    const how = { id: JSON.stringify(id), command: JSON.stringify(command), args: JSON.stringify(args) };
    printJson(objectText({ waiting: objectText({ ...members, ...how }) }));
  }
  printStderr(boundedText(text), 'bold');
  printStderr(`${advice}\n  ${command}`);
  flushOutput();
  caller.park(EXIT.waiting);
}
