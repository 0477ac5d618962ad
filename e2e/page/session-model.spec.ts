// Seeded sequences of what a user does. After each step the page must agree with a small model of its sessions.
import { everyday } from '../support/everyday.ts';
import { expect, test } from '../support/page.ts';
import { button, chips, choose, field, region, resultOf, statusOf } from '../support/page-steps.ts';

const STEPS = 30;
const TOOLS = ['pay', 'ask', 'crash'];

const newSession = () => ({ phase: 'connected', tool: 'pay', notes: {}, statuses: {} });

for (const [revision, firstSeed] of [
  ['2026-07-28', 7],
  ['2025-11-25', 11],
] as const) {
  test(`status, drafts and selection follow any sequence of steps on ${revision}`, async ({ page, inspect }) => {
    test.slow();
    let seed = Number(process.env.SEED ?? firstSeed);
    function pick<Choice>(choices: Choice[]): Choice {
      seed = (seed * 48_271) % 2_147_483_647;
      return choices[seed % choices.length];
    }
    const sessions = [newSession()];
    let [shown] = sessions;
    let hasOpenedSecond = false;
    const isAsking = () => shown.statuses.ask === 'pending';

    async function select(tool: string) {
      await choose(page, tool);
      shown.tool = tool;
    }
    async function run(tool: string, status: string) {
      await select(tool);
      await button(page, 'Run').click();
      shown.statuses[tool] = status;
    }
    const putAside = () => isAsking() && button(page, 'Put aside').click();

    const steps = {
      select: () => select(pick(TOOLS)),
      async type() {
        shown.notes[shown.tool] = `note ${seed}`;
        await field(page, 'note').fill(shown.notes[shown.tool]);
      },
      run: () => run('pay', 'ok'),
      question: () => run('ask', 'pending').then(putAside),
      async answer() {
        await button(page, 'Answer').click();
        await button(page, 'Accept').click();
        shown.statuses.ask = 'ok';
      },
      async cancel() {
        await select('ask');
        await resultOf(page).getByRole('button', { name: 'Cancel', exact: true }).click();
        shown.statuses.ask = 'cancelled';
      },
      async crash() {
        if (isAsking()) shown.statuses.ask = 'error';
        await run('crash', 'error');
        shown.phase = 'failed';
      },
      async restart() {
        if (isAsking()) shown.statuses.ask = 'cancelled';
        await button(page, 'Restart').click();
        shown.phase = 'connected';
      },
      reload: () => page.reload().then(putAside),
      async open() {
        await button(page, 'More for this server').click();
        await page.getByRole('menuitem', { name: 'Open a second session' }).click();
        hasOpenedSecond = true;
        shown = newSession();
        sessions.push(shown);
      },
      async switch() {
        shown = sessions.find((each) => each !== shown);
        await chips(page).nth(sessions.indexOf(shown)).getByRole('button').first().click();
        await putAside();
      },
      async close() {
        await chips(page).nth(sessions.indexOf(shown)).getByRole('button').last().click();
        sessions.splice(sessions.indexOf(shown), 1);
        [shown] = sessions;
        await putAside();
      },
    };

    const possibleSteps = () => [
      ...['select', 'type', 'restart', 'reload'],
      ...(shown.phase === 'connected' ? ['run', 'crash'] : ['restart']),
      ...(isAsking() ? ['answer', 'cancel', 'cancel'] : shown.phase === 'connected' ? ['question', 'question'] : []),
      ...(sessions.length > 1 ? ['switch', 'switch', 'close'] : hasOpenedSecond ? [] : ['open']),
    ];

    async function expectModel() {
      await expect(chips(page)).toHaveText(sessions.map(({ phase }) => new RegExp(`^${phase}`)));
      await expect(region(page, 'Selected tool').getByRole('heading')).toHaveText(shown.tool);
      await expect(field(page, 'note')).toHaveValue(shown.notes[shown.tool] ?? '');
      await expect(statusOf(page)).toHaveText(new RegExp(`^${shown.statuses[shown.tool] ?? '\\s*$'}`));
      await expect(button(page, 'Answer')).toHaveCount(isAsking() ? 1 : 0);
    }

    await inspect(everyday(revision));
    await expectModel();
    for (let count = 1; count <= STEPS; count++) {
      const name = pick(possibleSteps());
      await test.step(`${count}. ${name}`, async () => {
        await steps[name]();
        await expectModel();
      });
    }
  });
}
