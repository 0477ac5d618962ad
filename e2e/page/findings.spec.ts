import { expect, targets, test } from '../support/page.ts';
import { button, choose, entry, expectAccessible, region, runEntry, tab } from '../support/page-steps.ts';

const card = (page, rule) => page.getByRole('article', { name: rule });
const notes = (place) => place.getByRole('list', { name: 'Findings here' });
const tokensOf = async (bars) =>
  (await bars.allInnerTexts()).map((text) => Number(text.match(/[\d,]+$/)[0].replaceAll(',', '')));

test('repeats make one finding that leads to its rows, and muting clears its marks', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--banner']);
  await runEntry(page, 'stdout_noise');
  await expect(region(page, 'Result').getByRole('status').first()).toContainText('ok');
  const marks = page.getByRole('row').filter({ hasText: 'not JSON-RPC' }).getByRole('img', { name: 'error' });
  await expect(marks.last()).toBeVisible();

  await tab(page, 'Findings').click();
  await expect(card(page, 'stdout-noise')).toContainText(/Starting….*2 times.*stderr/);
  const count = await page.getByRole('article').count();
  await expect(tab(page, 'Findings')).toHaveText(`Findings ${count}`);
  await card(page, 'stdout-noise').getByRole('button', { name: '1 more' }).click();
  await expectAccessible(page);
  await card(page, 'stdout-noise')
    .getByRole('button', { name: /^log row/ })
    .first()
    .click();
  await expect(page.getByRole('row', { selected: true })).toContainText('Starting…');
  await expect(notes(region(page, 'Log'))).toContainText('on stdout');

  await button(page, 'Mute stdout-noise').click();
  await expect(tab(page, 'Findings')).toHaveText(`Findings ${count - 1}`);
  await expect(marks).toHaveCount(0);
  await page.reload();
  await button(page, 'Unmute stdout-noise').click();
  await expect(card(page, 'stdout-noise')).toBeVisible();
});

test('marks the tool, the result and the row, and leads to the path at fault', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--root-ref-output']);
  await runEntry(page, 'big_numbers');
  const result = notes(region(page, 'Result'));
  await result.getByText('Fix', { exact: true }).first().click();
  await expect(result.getByText('unsafe-integer').first()).toBeVisible();
  const call = page.getByRole('row').filter({ hasText: 'tools/call' });
  await expect(call.getByRole('img', { name: 'warning' })).toBeVisible();

  await tab(page, 'Findings').click();
  await card(page, 'invalid-schema')
    .getByRole('button', { name: /^log row.*outputSchema$/ })
    .click();
  await expect(page.getByRole('row', { selected: true })).toContainText('tools/list');
  await expect(
    region(page, 'Log').locator('.wire .bg-warn-soft').filter({ hasText: '#/$defs/Report' }),
  ).toBeInViewport();
  await card(page, 'invalid-schema').getByRole('button', { name: 'tool root_ref_output' }).click();
  await expect(entry(page, 'root_ref_output').getByRole('img', { name: 'error' })).toBeVisible();
  await expect(notes(region(page, 'Selected tool'))).toContainText('$ref');
  await expectAccessible(page);
});

test('draws the cost of tools and results, and shows what a model receives', async ({ page, inspect }) => {
  await inspect(targets.load);
  await runEntry(page, 'echo', { text: '<|endoftext|> 你好' });
  await expect(region(page, 'Result').getByRole('status').first()).toContainText(/≈ \d+ tokens/);
  await runEntry(page, 'echo', { text: ' word'.repeat(30_000) });
  await expect(region(page, 'Result').getByRole('status').first()).toContainText(/≈ (29,9|30,[01])\d\d tokens/);

  await tab(page, 'Findings').click();
  const tools = page.getByRole('list', { name: 'Tokens per tool' }).getByRole('button');
  await expect(tools).toHaveCount(4);
  const tokens = await tokensOf(tools);
  expect(tokens).toEqual(tokens.toSorted((a, b) => b - a));
  await expect(region(page, 'Context cost')).toContainText(`≈ ${tokens.reduce((a, b) => a + b)} tokens`);
  await page.getByRole('radio', { name: 'Results' }).check();
  await expect(page.getByRole('list', { name: 'Tokens per result' }).getByRole('button')).toHaveText([
    /,\d{3}$/,
    / \d+$/,
  ]);

  await page.getByRole('tab', { name: /^Tools/ }).click();
  await choose(page, 'echo');
  await page.getByRole('radio', { name: 'Model' }).check();
  await expect(region(page, 'Selected tool')).toContainText(/as a model receives it.*input_schema/);
  await page.getByRole('radio', { name: 'OpenAI' }).check();
  await expect(region(page, 'Selected tool')).toContainText(/as a model receives it.*"function".*parameters/);
});

test('--mute starts the page with a rule muted', async ({ page, inspect }) => {
  await inspect(['--mute', 'stdout-noise', ...targets.faulty, '--banner']);
  await tab(page, 'Findings').click();
  await expect(button(page, 'Unmute stdout-noise')).toBeVisible();
  await expect(card(page, 'stdout-noise')).toHaveCount(0);
});

test('a result says each fault once, and shows what was printed during its call', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  const result = region(page, 'Result');
  for (const [tool, words] of [
    ['wrong_output', /does not match (its )?outputSchema/],
    ['no_content', /no content/],
    ['null_error', /both "result" and "error"/],
    ['stdout_noise', /printed "Starting…"/],
  ] as const) {
    await runEntry(page, tool);
    await expect(notes(result)).toContainText(words);
    await result.getByRole('button', { name: 'Show in the log' }).click();
    await expect(page.getByRole('row', { selected: true })).toContainText(tool);
    await expect(notes(page)).toHaveCount(1);
    await expect(result.getByText(words)).toHaveCount(1);
  }

  await tab(page, 'Findings').click();
  await button(page, 'Mute output-schema-mismatch').click();
  await page.getByRole('tab', { name: /^Tools/ }).click();
  await choose(page, 'wrong_output');
  await expect(result).toContainText('does not match outputSchema');
});
