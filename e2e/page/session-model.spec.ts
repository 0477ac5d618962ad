// Seeded walks through what a user does. After each step, the page and the trace files must agree with a model.
import { everyday } from '../support/everyday.ts';
import { expect, test } from '../support/page.ts';
import { Model, REVISIONS, walk } from './session-model/model.ts';
import { expectedPage, pageActions, readPage } from './session-model/page-view.ts';
import { expectedTrace, readTraces, serverPid } from './session-model/trace-view.ts';

const DEFAULT = { seeds: [3, 1556], steps: 36 };
const seeds = process.env.SEED?.split(',').map(Number) ?? DEFAULT.seeds;
const length = Number(process.env.STEPS ?? DEFAULT.steps);
const firstRevision = (seed: number) => REVISIONS[seed % 2];

for (const seed of seeds) {
  test(`status, drafts and selection follow the steps of seed ${seed}`, async ({ page, inspect }) => {
    test.setTimeout(90_000 + length * 5000);
    const model = new Model(firstRevision(seed));
    const { home } = await inspect(everyday(model.shown.revision));
    const actions = {
      ...pageActions(page),
      kill: (index: number) => process.kill(serverPid(home, model.sessions.indexOf(model.open[index])), 'SIGKILL'),
    };
    const expectModel = () =>
      expect
        .poll(async () => ({ page: await readPage(page), traces: readTraces(home) }), { intervals: [50, 50, 100, 200] })
        .toEqual({ page: expectedPage(model), traces: model.sessions.map(expectedTrace) });

    const taken = [`0. start ${model.shown.revision}`];
    try {
      await expectModel();
      for (const { name, value = '', apply } of walk(model, seed, length)) {
        taken.push(`${taken.length}. ${name} ${value}`);
        await actions[name](value);
        apply();
        await expectModel();
      }
    } catch (cause) {
      throw new Error(`Repeat with SEED=${seed} STEPS=${taken.length - 1}:\n${taken.join('\n')}`, { cause });
    }
  });
}

test('the default seeds take each main step in both eras', () => {
  const taken = new Set<string>();
  for (const seed of DEFAULT.seeds) {
    const model = new Model(firstRevision(seed));
    for (const { name, apply } of walk(model, seed, DEFAULT.steps)) {
      taken.add(name).add(`${name} on ${model.shown?.revision}`);
      apply();
    }
  }
  const main = 'type run question typeAnswer answer putAside cancel restart crash kill reload switch close'.split(' ');
  const wanted = ['connect', 'openAgain', ...main.flatMap((name) => REVISIONS.map((each) => `${name} on ${each}`))];
  expect(wanted.filter((each) => !taken.has(each))).toEqual([]);
});
