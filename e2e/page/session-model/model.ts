// What each step of a user must do to the sessions. It knows nothing of the page, and imports none of our code.
import fc from 'fast-check';

export const REVISIONS = ['2026-07-28', '2025-11-25'];
/** The tools of servers/everyday-server.mjs that are used, each with the questions that it asks in turn. */
const QUESTIONS = { pay: [], crash: [], ask: ['Why?'], twice: ['Make a backup?', 'Delete the database?'] };
type Tool = keyof typeof QUESTIONS;

export interface Call {
  tool: Tool;
  note?: string;
  status: 'pending' | 'ok' | 'error' | 'cancelled';
  answers: { action: string; why?: string }[];
}

export interface Session {
  revision: string;
  /** A server that is open twice has two sets of drafts. */
  draftsName: string;
  phase: 'connected' | 'failed' | 'disconnected';
  isClosed: boolean;
  tool: Tool;
  filter: string;
  calls: Call[];
  callsBeforeRestart: number;
  /** The calls whose question waits, in the order of asking. */
  waiting: Call[];
}

export class Model {
  /** In the order of opening, with the closed ones. */
  sessions: Session[] = [];
  shown: Session;
  isPutAside = false;
  /** Calls that ran beside another, up to 2025-11-25, where a question does not name its call. */
  overlapping = new Set<Call>();
  private drafts: Record<string, Record<string, string>> = {};

  constructor(revision: string) {
    this.connect(revision);
  }

  get open() {
    return this.sessions.filter(({ isClosed }) => !isClosed);
  }

  /** By tool or by question. They outlast their session. */
  get typed() {
    this.drafts[this.shown.draftsName] ??= {};
    return this.drafts[this.shown.draftsName];
  }

  /** The question whose dialog covers the page. */
  get dialog(): string | undefined {
    const [call] = this.shown?.waiting ?? [];
    return call && !this.isPutAside ? QUESTIONS[call.tool][call.answers.length] : undefined;
  }

  get runs() {
    return this.shown.calls.filter(({ tool }) => tool === this.shown.tool);
  }

  connect(revision: string) {
    const isTaken = this.open.some(({ draftsName }) => draftsName === `${revision} 1`);
    const draftsName = `${revision} ${isTaken ? 2 : 1}`;
    const empty = { isClosed: false, filter: '', calls: [], callsBeforeRestart: 0, waiting: [] };
    this.sessions.push({ revision, draftsName, phase: 'connected', tool: 'pay', ...empty });
    this.show(this.sessions.at(-1));
  }

  show(session: Session) {
    this.shown = session;
    this.isPutAside = false;
  }

  run(tool: Tool) {
    const call: Call = { tool, note: this.typed[tool], status: 'pending', answers: [] };
    this.shown.tool = tool;
    this.shown.calls.push(call);
    const { waiting, revision } = this.shown;
    if (waiting.length > 0 && tool !== 'pay' && revision < '2026')
      for (const each of [call, ...waiting]) this.overlapping.add(each);
    if (tool === 'crash') this.end(this.shown, 'failed');
    else this.advance(call);
  }

  answer(action: string) {
    const call = this.shown.waiting[0];
    call.answers.push({ action, why: action === 'accept' ? this.typed[this.dialog] : undefined });
    delete this.typed[QUESTIONS[call.tool][call.answers.length - 1]];
    this.shown.waiting.shift();
    this.advance(call);
  }

  cancel(call: Call) {
    this.shown.tool = call.tool;
    this.shown.waiting = this.shown.waiting.filter((each) => each !== call);
    call.status = 'cancelled';
  }

  end(session: Session, phase: 'failed' | 'disconnected') {
    for (const call of session.calls)
      if (call.status === 'pending') call.status = phase === 'failed' ? 'error' : 'cancelled';
    if (session.phase === 'connected') session.phase = phase;
    session.waiting = [];
  }

  restart() {
    this.end(this.shown, 'disconnected');
    this.shown.phase = 'connected';
    this.shown.callsBeforeRestart = this.shown.calls.length;
  }

  close(session: Session) {
    this.end(session, 'disconnected');
    session.isClosed = true;
    if (session === this.shown) this.show(this.open.at(-1));
  }

  private advance(call: Call) {
    if (this.shown.waiting.length === 0) this.isPutAside = false;
    if (call.answers.length < QUESTIONS[call.tool].length) this.shown.waiting.push(call);
    else call.status = 'ok';
  }
}

export interface Step {
  name: string;
  /** A tool, a text, a revision, or the place of a server among the open ones. */
  value?: string | number;
  weight: number;
  apply(): unknown;
}

const step = (weight: number, name: string, value: Step['value'], apply: Step['apply']): Step => ({
  name,
  value,
  weight,
  apply,
});

function serverSteps(model: Model): Step[] {
  const { open, shown } = model;
  const connects = REVISIONS.map((revision) =>
    step(3, revision === shown?.revision ? 'openAgain' : 'connect', revision, () => model.connect(revision)),
  );
  const others = open.filter((session) => session !== shown);
  return [
    ...(open.length < 2 ? connects : []),
    ...others.map((session) => step(7, 'switch', open.indexOf(session), () => model.show(session))),
    ...open.map((session, index) => step(1, 'close', index, () => model.close(session))),
  ];
}

function callSteps(model: Model): Step[] {
  const { shown } = model;
  if (shown.phase !== 'connected') return [];
  const { waiting } = shown;
  const askers = (['ask', 'twice'] as const).filter((tool) => !waiting.some((call) => call.tool === tool));
  // Up to 2025-11-25 a question does not name its call. With two of them, nothing says which one a cancel ends.
  const cancellable = waiting.length > 1 && shown.revision < '2026' ? [] : waiting;
  return [
    step(3, 'run', 'pay', () => model.run('pay')),
    step(1, 'crash', undefined, () => model.run('crash')),
    step(1, 'disconnect', undefined, () => model.end(shown, 'disconnected')),
    ...askers.map((tool) => step(4, 'question', tool, () => model.run(tool))),
    ...cancellable.map((call) => step(5, 'cancel', call.tool, () => model.cancel(call))),
    ...(waiting.length > 0 ? [step(3, 'reopen', undefined, () => Object.assign(model, { isPutAside: false }))] : []),
  ];
}

/** `text` differs at every step, so that an old draft is never taken for a new one. */
function possibleSteps(model: Model, text: string): Step[] {
  const { open, shown, dialog } = model;
  const alive = open.filter(({ phase }) => phase === 'connected');
  const always = [
    step(2, 'reload', undefined, () => model.show(shown)),
    ...alive.map((session) => step(1, 'kill', open.indexOf(session), () => model.end(session, 'failed'))),
  ];
  if (!shown) return [...always, ...serverSteps(model)];
  if (dialog)
    return [
      ...always,
      step(3, 'typeAnswer', text, () => Object.assign(model.typed, { [dialog]: text })),
      step(3, 'answer', 'Accept', () => model.answer('accept')),
      step(1, 'answer', 'Decline', () => model.answer('decline')),
      step(8, 'putAside', undefined, () => Object.assign(model, { isPutAside: true })),
    ];
  const tools = Object.keys(QUESTIONS).filter((tool) => tool !== shown.tool);
  return [
    ...always,
    ...serverSteps(model),
    ...callSteps(model),
    ...tools.map((tool) => step(1, 'select', tool, () => Object.assign(shown, { tool }))),
    step(5, 'type', text, () => Object.assign(model.typed, { [shown.tool]: text })),
    step(1, 'filter', text, () => Object.assign(shown, { filter: text })),
    step(shown.phase === 'connected' ? 2 : 20, 'restart', undefined, () => model.restart()),
  ];
}

/** The same for the same seed, and a longer walk begins as a shorter one. Apply each step before taking the next. */
export function* walk(model: Model, seed: number, length: number): Generator<Step> {
  for (const [index, roll] of fc.sample(fc.noBias(fc.nat()), { seed, numRuns: length }).entries()) {
    const steps = possibleSteps(model, `备注 ${index + 1}`).flatMap((each) => Array(each.weight).fill(each));
    yield steps[roll % steps.length];
  }
}
