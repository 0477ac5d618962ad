import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sliceAt } from '@mcp-inspect/json';
import { formOn } from '../support/form.ts';
import { test as base, expect, inRepo, tempDir } from '../support/page.ts';
import { expectAccessible } from '../support/page-steps.ts';

const test = base.extend({
  form: async ({ page, inspect }, use) => {
    const file = join(tempDir(), 'received.jsonl');
    await inspect([process.execPath, inRepo('e2e/servers/forms-server.mjs'), file]);
    const form = formOn(page);
    const calls = () => readFileSync(file, 'utf8').match(/^.*"(tools\/call|resources\/read)".*\n/gm) ?? [];
    /** Runs the form, and compares the bytes that reached the server. */
    async function sends(text, member = 'arguments') {
      const before = calls().length;
      await form.press('Run');
      await expect.poll(() => calls().length).toBe(before + 1);
      expect(sliceAt(calls().at(-1), ['params', member])).toBe(text);
    }
    await use({ ...form, sends });
  },
});

test('untouched fields send nothing, unless they are required', async ({ form }) => {
  await form.openTool('optional');
  await expect(form.input('text')).toHaveAttribute('placeholder', 'not sent · default "hi"');
  await form.sends('{}');
  await form.input('count').fill('5');
  await form.sends('{"count":5}');
  await form.input('count').clear();
  await form.sends('{}');
  await form.press('[]', 'tags');
  await form.press('Add fields', 'contact');
  await form.sends('{"tags":[],"contact":{}}');

  await form.openTool('required');
  await expect(form.input('big')).toHaveValue('9007199254740993');
  await form.sends('{"name":"","big":9007199254740993}');
});

test('null, empty and absent can each be chosen and undone', async ({ form }) => {
  await form.openTool('nullable');
  await form.press('""', 'note');
  await form.press('null', 'count');
  await form.input('colour').selectOption({ label: 'null' });
  await form.sends('{"note":"","count":null,"colour":null}');
  await form.press('""', 'note');
  await form.press('null', 'count');
  await form.input('colour').selectOption({ label: 'not sent' });
  await form.sends('{}');

  await form.input('note').fill('typed');
  await form.press('null', 'note');
  await form.sends('{"note":null}');
  await form.press('null', 'note');
  await form.press('Leave out', 'note');
  await form.sends('{}');
  await form.press('Bring back', 'note');
  await form.sends('{"note":"typed"}');
});

test('values keep their digits, their type and their key', async ({ form }) => {
  await form.openTool('scalars');
  for (const digits of ['-74.01', '-0.5', '1e3', '9007199254740993', '0']) {
    await form.input('amount').clear();
    await form.input('amount').pressSequentially(digits);
    await form.sends(`{"amount":${digits}}`);
  }
  await form.input('flag').selectOption({ label: 'false' });
  for (const text of ['123', 'true', ' two\nlines ']) {
    await form.input('text').fill(text);
    await form.sends(`{"amount":0,"text":${JSON.stringify(text)},"flag":false}`);
  }
  await form.press('Reset');
  for (const label of ['1', '"1"', 'true', 'null']) {
    await form.input('mixed').selectOption({ label });
    await form.sends(`{"mixed":${label}}`);
  }

  await form.openTool('odd_names');
  for (const name of ['a.b', '__proto__', '备注']) await form.pane.getByLabel(name, { exact: true }).fill('值');
  await form.sends('{"a.b":"值","__proto__":"值","备注":"值"}');
});

test('the JSON editor loses nothing, and never sends an earlier value', async ({ form, page }) => {
  const editor = form.pane.getByRole('textbox', { name: 'Arguments as JSON' });
  await form.openTool('scalars');
  await form.input('amount').fill('1.0');
  await form.show('JSON');
  await expect(editor).toContainText('"amount": 1.0');
  await editor.fill('{"amount": 2, "text":');
  await expect(form.pane.getByRole('button', { name: 'Run' })).toBeDisabled();
  await form.show('Form');
  await expect(editor).toHaveText('{"amount": 2, "text":');
  await form.show('JSON');
  await editor.fill('{"extra":1e400,"amount":"two","extra":[]}');
  await expect(editor.locator('.cm-lintRange-warning')).toHaveText('"two"');
  await form.show('Form');
  await form.input('text').fill('x');
  await form.sends('{"extra":1e400,"amount":"two","text":"x","extra":[]}');

  await form.press('Reset');
  await form.show('JSON');
  await editor.clear();
  await editor.pressSequentially('{"mi');
  await page.getByRole('option', { name: '"mixed"' }).click();
  await page.keyboard.press('Control+Space');
  await page.getByRole('option', { name: '"1"' }).click();
  await form.sends('{"mixed":"1"}');
});

test('nested values get fields, rows and a branch picker', async ({ form, page }) => {
  await form.openTool('addresses');
  await form.pane.getByRole('group', { name: 'work' }).getByLabel('city').fill('北京');
  await form.sends('{"home":{"city":""},"work":{"city":"北京"}}');

  await form.openTool('containers');
  for (const name of ['Ada', 'Bo']) {
    await form.press('Add item', 'people');
    await page.keyboard.type(name);
  }
  await form.press('Remove', 'people[0]');
  await form.press('Add entry', 'scores');
  await page.keyboard.type('maths');
  await page.keyboard.press('Tab');
  await page.keyboard.type('7');
  await form.pane.getByLabel('point[0]').fill('1.50');
  await form.press('Add fields', 'tree.next');
  await page.keyboard.type('leaf');
  await form.input('pet.lives').fill('3');
  await form.field('pet').getByLabel('Variant').selectOption('dog');
  await form.input('pet.breed').fill('pug');
  const rest =
    '"people":[{"name":"Bo"}],"scores":{"maths":7},"point":[1.50,""],"tree":{"label":"","next":{"label":"leaf"}}';
  await form.sends(`{${rest},"pet":{"kind":"dog","breed":"pug"}}`);
  await page.reload();
  await form.field('pet').getByLabel('Variant').selectOption('cat');
  await form.sends(`{${rest},"pet":{"kind":"cat","lives":3}}`);
  await expectAccessible(page, '[data-form]');
});

test('a value that breaks the schema is sent with a warning, and no pattern hangs the page', async ({ form }) => {
  await form.openTool('limits');
  await form.input('percent').fill('101');
  await expect(form.field('percent')).toContainText('Must be at most 100.');
  await form.sends('{"percent":101}');
  await form.input('slow').fill(`${'a'.repeat(60)}!`);
  // The limit is on processor time, which takes longer to use up on a busy machine.
  await expect(form.pane).toContainText('Not checked: The check took more than 2 s', { timeout: 45_000 });
  await expect(form.field('percent')).toContainText('Must be at most 100.');
  await form.input('slow').fill('b');
  await expect(form.field('slow')).toContainText('Must match');

  await form.press('Fill with example');
  await form.sends('{"percent":1}');
  await form.press('Undo');
  await form.sends('{"percent":101,"slow":"b"}');
});

test('only an open or broken part is a JSON field, with the reason', async ({ form }) => {
  await form.openTool('open');
  const reasons = {
    yes: 'Any JSON',
    empty: 'Any JSON',
    dangling: 'points to nothing',
    remote: 'does not fetch remote schemas',
    pattern: 'does not compile',
  };
  for (const [name, reason] of Object.entries(reasons)) await expect(form.field(name)).toContainText(reason);
  await expect(form.pane.locator('[data-json-field]')).toHaveCount(5);
  await form.input('plain').fill('a');
  await form.input('remote').fill('[1.0,');
  await expect(form.pane).toContainText('remote is not JSON yet');
  await form.input('remote').fill('[1.0, 2]');
  await form.sends('{"plain":"a","remote":[1.0,2]}');
});

test('a secret is masked, and a file becomes base64', async ({ form }) => {
  await form.openTool('special');
  await form.input('secret').fill('hunter2');
  await expect(form.input('secret')).toHaveAttribute('type', 'password');
  const file = { name: 'a.bin', mimeType: 'application/octet-stream', buffer: Buffer.from([0, 255, 254]) };
  await form.field('file').locator('[type=file]').setInputFiles(file);
  await expect(form.input('file')).toHaveValue('AP/+');
  await form.sends('{"secret":"hunter2","file":"AP/+"}');
});

test('a template expands by RFC 6570, with the server’s suggestions', async ({ form, page }) => {
  await page.getByRole('tab', { name: /^Resources/ }).click();
  await page.getByRole('option', { name: /^docs/ }).click();
  await form.input('name').fill('a/b');
  await form.input('q').fill('x y');
  await form.sends('"docs://a%2Fb?q=x%20y"', 'uri');
  await form.input('lang').focus();
  await expect(page.getByRole('option', { name: 'zh', exact: true })).toBeVisible();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await form.sends('"docs://a%2Fb?q=x%20y&lang=zh"', 'uri');
});
