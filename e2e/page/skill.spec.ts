import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/folders.ts';
import { expect, inRepo, test } from '../support/page.ts';
import { region } from '../support/page-steps.ts';
import { openShell } from '../support/shell.ts';

const SOURCE = readFileSync(inRepo('e2e/servers/cart-server.mjs'), 'utf8');

test("with only SKILL.md's commands a server is built, broken, debugged and tested, while the page shows it", async ({
  page,
  own,
}) => {
  test.slow();
  const cwd = folderWith({ 'package.json': { type: 'module' }, 'server.js': SOURCE });
  symlinkSync(inRepo('node_modules'), join(cwd, 'node_modules'));
  const save = (source: string) => writeFileSync(join(cwd, 'server.js'), source);
  const shell = openShell(cwd);
  const skill = (await shell('mcp-inspect skill')).stdout;
  const commands = [...skill.matchAll(/^```sh\n(.*?)\n```/gms)].flatMap(([, block]) => block.split('\n'));
  const unused = new Set(commands);

  /** Runs the first command of SKILL.md that holds these words. Only an event's number may differ. */
  async function run(words: string, code = 0, seq?: string) {
    const command = commands.find((each) => each.includes(words)) ?? '';
    expect(command, `SKILL.md has ${words}`).not.toBe('');
    unused.delete(command);
    const outcome = await shell(seq ? command.replace(/--event \d+/, `--event ${seq}`) : command);
    const output = outcome.stdout + outcome.stderr;
    expect(outcome.code, `${command}\n${output}`).toBe(code);
    return output;
  }
  const log = region(page, 'Log');
  async function expectRow(filter: string, text: RegExp) {
    await log.getByRole('searchbox').fill(filter);
    await expect(log.getByRole('row').filter({ hasText: text }).first()).toBeVisible();
  }

  await own(Promise.resolve({ stop: () => shell('mcp-inspect session stop dev') }));
  await page.goto(/http:\S+/.exec(await run('session start'))?.[0] ?? '');

  await test.step('the state stays between commands', async () => {
    expect(await run('list')).toContain('cart_add(item, count)');
    const described = await run('describe');
    expect(described).toContain('count  integer, required, 1–99');
    expect(await shell(/^ {2}(mcp-inspect call .*)/m.exec(described)?.[1] ?? 'false')).toMatchObject({ code: 0 });
    expect(await run('call cart_add')).toContain('Added 2 of apple.');
    expect(await run('call cart_show')).toContain('1 x example, 2 x apple');
    await expectRow('tool:cart_add', /cart_add.*"item":"apple".*ok/);
  });

  await test.step('a syntax error is named', async () => {
    save(SOURCE.replace('const cart = [];', 'const cart = [;'));
    expect(await run('call cart_add', 4)).toMatch(/SyntaxError[\s\S]*server\.js/);
  });

  await test.step('a bug is found in the log, and stray output by check', async () => {
    save(SOURCE.replace('cart.push({', "console.log('adding');\n    cart.add({"));
    const failed = await run('call cart_add', 5);
    expect(failed).toContain('cart.add is not a function');
    expect(failed).toContain('restarted');
    await expectRow('status:error', /cart_add.*cart\.add is not a function.*tool error/);
    const [, seq] = /^(\d+) .*tools\/call cart_add {2}tool error/m.exec(await run('--filter')) ?? [];
    expect(await run('--event', 0, seq)).toMatch(/"arguments":\{"item":"apple","count":2\}[\s\S]*"isError":true/);
    const [, cited] = /stdout-noise[\s\S]*?--event (\d+)/.exec(failed) ?? [];
    expect(await run('--event', 0, cited)).toMatch(/: stdout\nadding\n/);
    expect(await run('mcp-inspect check', 6)).toContain('stdout-noise');
  });

  await test.step('the mended server passes, and asks its question', async () => {
    save(SOURCE);
    expect(await run('call cart_add')).toContain('Added 2 of apple.');
    expect(await run('call cart_checkout', 7)).toContain('Order now?');
    expect(await run('answer')).toContain('Ordered 1 lines.');
    await expectRow('tool:cart_checkout', /cart_checkout.*ok/);
    await run('mcp-inspect check');
    expect(await run('exercise')).toContain('0 faults');
  });

  await test.step('the saved calls pass, and catch a lost state', async () => {
    await run('session restart');
    for (const name of ['adds apples', 'keeps the cart', 'refuses zero']) expect(await run(name)).toContain('Saved');
    await expectRow('status:error', /cart_add.*"count":0.*tool error/);
    expect(await run('mcp-inspect test')).toContain('3 passed');
    save(SOURCE.replace('cart.push({ item, count });', ''));
    expect(await run('mcp-inspect test', 6)).toMatch(/FAIL {2}keeps the cart/);
  });

  await run('session stop');
  expect([...unused]).toEqual([]);
});
