import { readdirSync, readFileSync } from 'node:fs';
import { formOn } from '../support/form.ts';
import { catalogServer, inShared, pythonServer } from '../support/interop.ts';
import { expect, test } from '../support/page.ts';

const toolsOf = (file) => JSON.parse(readFileSync(inShared('catalogs', file), 'utf8')).tools;

/** Judged apart from the form model: the schema, or a branch of it, says nothing about the value or its members. */
function isOpen(schema, root) {
  if (schema.$ref) return isOpen(root.$defs[schema.$ref.split('/').at(-1)], root);
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) return branches.some((branch) => isOpen(branch, root));
  const describesMembers = Object.keys(schema.properties ?? {}).length > 0 || schema.additionalProperties?.type;
  return [undefined, 'object'].includes(schema.type) && !schema.enum && !describesMembers;
}

for (const file of readdirSync(inShared('catalogs'))) {
  test(`every tool of ${file} gets fields`, async ({ page, inspect }) => {
    test.slow();
    await inspect(catalogServer(file));
    const form = formOn(page);
    for (const { name, inputSchema } of toolsOf(file)) {
      await form.openTool(name);
      const shown = await form.pane.locator('[data-form]').evaluate((root) => ({
        paths: [...root.querySelectorAll('[data-field]')].map((field) => field.dataset.field),
        json: [...root.querySelectorAll('[data-json-field]')].map(
          (field) => field.closest('[data-field]')?.dataset.field,
        ),
      }));
      const unquoted = (path) => path?.replace(/^\["(.*)"\]$/, '$1');
      expect(shown.paths.map(unquoted), name).toEqual(
        expect.arrayContaining(Object.keys(inputSchema.properties ?? {})),
      );
      for (const path of shown.json) {
        const schema = unquoted(path)
          .split('.')
          .reduce((outer, key) => outer.properties[key], inputSchema);
        expect(isOpen(schema, inputSchema), `${name}: ${path} is a JSON field`).toBe(true);
      }
    }
  });
}

/** What a user does in each tool's fields: a button to press, an option to choose, or text to type. */
const STEPS = {
  optionals: [['required_nullable', { press: 'null' }]],
  choices: [
    ['mode', { choose: 'fast' }],
    ['mixed', { choose: '"1"' }],
  ],
  nested: [
    ['person.name', 'Ada'],
    ['person.home.street', '长安街'],
  ],
  recursive: [
    ['tree.children', { press: 'Add item' }],
    ['tree.children[0].label', 'leaf'],
  ],
  discriminated: [
    ['others', { press: 'Add item' }],
    ['pet.lives', '3'],
  ],
  recursive_union: [
    ['where.op', { choose: 'or' }],
    ['where.terms', { press: 'Add item' }],
    ['where.terms[0].op', { choose: 'lt' }],
  ],
  containers: [
    ['point[0]', '-74.01'],
    ['point[1]', '1e3'],
    ['row[1]', '0'],
    ['row[2]', { choose: 'false' }],
  ],
  formats: [
    ['when', { press: 'Now' }],
    ['id', '123e4567-e89b-42d3-a456-426614174000'],
  ],
  numbers: [
    ['percent', '0'],
    ['big', '9007199254740993'],
  ],
  defaults: [],
  chinese: [
    ['order.商品', '龙井茶🍵'],
    ['备注', '快'],
  ],
  no_arguments: [],
};

for (const flags of [[], ['--sdk']]) {
  test(`every tool of pydantic_server.py ${flags} can be called from the form alone`, async ({ page, inspect }) => {
    test.slow();
    expect(Object.keys(STEPS)).toEqual(toolsOf('pydantic.json').map(({ name }) => name));
    await inspect([...pythonServer('pydantic_server.py'), ...flags]);
    const form = formOn(page);
    for (const [name, steps] of Object.entries(STEPS)) {
      await form.openTool(name);
      for (const [path, step] of steps) {
        if (step.press) await form.press(step.press, path);
        else if (step.choose) await form.input(path).selectOption({ label: step.choose });
        else await form.input(path).fill(step);
      }
      const result = page.getByRole('region', { name: 'Result', exact: true });
      await expect(result).toContainText('No result yet');
      await form.press('Run');
      await expect(result.getByRole('status').first(), name).toContainText(/^ok/);
    }
  });
}
