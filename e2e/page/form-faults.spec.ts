// What the form sends, keeps and shows, one step off the main path.
import { scripted } from '../support/check.ts';
import { formOn } from '../support/form.ts';
import { test as base, expect } from '../support/page.ts';
import { button, choose, field, openTab, previewOf, runButton } from '../support/page-steps.ts';

const [string, integer] = [{ type: 'string' }, { type: 'integer' }];
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const variant = (type) => object({ type: { const: type, default: type }, to: string }, ['to']);

/** Each model has four required references to the next. */
function models(count) {
  const next = (n) => (n + 1 < count ? { $ref: `#/$defs/${n + 1}` } : string);
  const model = (n) => object({ a: next(n), b: next(n), c: next(n), d: next(n) });
  return { ...object({ top: next(-1) }), $defs: { ...Array.from({ length: count }, (_, n) => model(n)) } };
}

const schemas = {
  notify: object({ channel: { anyOf: [variant('email'), variant('sms')] } }),
  misc: object(
    {
      point: { type: 'array', prefixItems: [integer, string], minItems: 2 },
      labels: { type: 'object', additionalProperties: string },
    },
    ['point'],
  ),
  note: object({ text: string }),
  line_feed: object({ text: { ...string, pattern: '^\\cJ$' } }),
  six: models(6),
  five: models(5),
};

const test = base.extend({
  form: async ({ page, inspect }, use) => {
    await inspect(
      scripted({
        capabilities: { tools: {}, resources: {} },
        tools: Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema })),
        methods: {
          'tools/call': { result: { content: [{ type: 'text', text: 'done' }] } },
          'resources/list': { result: { resources: [] } },
          'resources/templates/list': {
            result: { resourceTemplates: [{ name: 'user', uriTemplate: 'users://{id}' }] },
          },
        },
      }),
    );
    const params = async () => JSON.parse(await previewOf(page).locator('pre').innerText()).params;
    const sends = (expected) => expect(async () => expect((await params()).arguments).toEqual(expected)).toPass();
    await use({ ...formOn(page), sends });
  },
});

test('a variant sends its tag, a tuple starts usable, and a repeated key is announced', async ({ page, form }) => {
  await form.openTool('notify');
  await form.pane.getByLabel('Variant').selectOption('sms');
  await form.sends({ channel: { type: 'sms', to: '' } });

  await form.openTool('misc');
  await form.sends({ point: [] });
  await expect(runButton(page)).toBeEnabled();
  await expect(form.field('point')).toContainText('The items after item 0 are not sent');
  await form.input('point[0]').fill('1');
  await form.sends({ point: [1, ''] });
  for (const _ of [1, 2]) {
    await form.press('Add entry', 'labels');
    await page.keyboard.type('env');
  }
  await expect(form.pane.getByText('This key is sent more than once.')).toHaveCount(2);
  await form.show('JSON');
  await expect(form.pane).toContainText('labels.env: This key is sent more than once.');
});

test('Enter adds no line break to an address', async ({ page, form }) => {
  await openTab(page, 'Resources');
  await choose(page, 'user');
  await field(page, 'id').pressSequentially('7\n8');
  await expect(form.pane).toContainText('"users://78"');
});

test('Undo brings back what Reset or an earlier run replaced, also after a look elsewhere', async ({ page, form }) => {
  await form.openTool('note');
  await form.input('text').fill('ran');
  await form.press('Run');
  await form.input('text').fill('typed');
  await page.getByText('Runs (1)').click();
  await button(page, 'Put back in the form').click();
  await expect(form.input('text')).toHaveValue('ran');
  await form.press('Undo');
  await expect(form.input('text')).toHaveValue('typed');

  await form.press('Reset');
  await form.show('Schema');
  await form.show('Form');
  await form.openTool('line_feed');
  await expect(button(page, 'Undo')).toBeHidden();
  await form.press('Fill with example');
  await form.sends({ text: '\n' });
  await form.openTool('note');
  await form.press('Undo');
  await expect(form.input('text')).toHaveValue('typed');
  // Kerning makes each key take seconds in a long word.
  await expect(form.input('text')).toHaveCSS('font-kerning', 'none');
});

test('fields are bounded by count, and open on demand', async ({ page, form }) => {
  const fields = form.pane.locator('[data-field]');
  await form.openTool('six');
  expect(await fields.count()).toBeLessThan(400);
  await form.press('Add fields', 'top.a.a.a');
  await expect(form.field('top.a.a.a.d')).toBeVisible();
  await form.press('Fill with example');
  await expect(page.getByText('No example could be made')).toBeVisible();

  await form.openTool('five');
  await form.press('Fill with example');
  const folded = form.field('top.a.a.a.a');
  await expect(folded).toContainText('Show more (4 hidden)');
  expect(await fields.count()).toBeLessThan(600);
  await folded.getByRole('button', { name: /^Show more/ }).click();
  await expect(form.input('top.a.a.a.a.d')).toHaveValue('example');
});
