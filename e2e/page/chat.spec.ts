import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ask, callCard, messageField, openChat, turns } from '../support/chat-steps.ts';
import { editableCopy } from '../support/editable.ts';
import { errorReply, FORMATS, startAimock, startScriptedModel, streamOf, TEST_MODEL } from '../support/model.ts';
import { expect, inRepo, targets, tempDir, test } from '../support/page.ts';
import { button, chips, entry, expectAccessible, field, openTab, region } from '../support/page-steps.ts';

const calling = (name: string, text = '{}') => ({ name, arguments: text });

test('a first chat goes from no model to an answer, in each of aimock’s formats', async ({ page, inspect, own }) => {
  const { mock, url, origin, choice } = await own(startAimock());
  mock.on({ toolResultContains: '写文档' }, { content: 'Added **写文档**. ![chart](http://127.0.0.1:9/chart.png)' });
  mock.on({ userMessage: '加一个任务' }, { toolCalls: [calling('create_task', '{"title":"写文档"}')] });
  const inspector = await inspect(['--demo'], { cwd: tempDir() });
  await openTab(page, 'Chat');
  await messageField(page).fill('加一个任务');
  await expect(button(page, 'Send')).toBeDisabled();

  await button(page, 'Choose a model').click();
  await field(page, 'Provider').selectOption('Another address');
  await field(page, 'Address').fill(url);
  await field(page, 'API key').fill('never-stored');
  await page.reload();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain('never-stored');
  await button(page, 'Choose a model').click();
  await expect(field(page, 'Address')).toHaveValue(url);
  await page.getByRole('dialog').getByLabel('Model name', { exact: true }).fill(TEST_MODEL);
  await page.keyboard.press('Tab');
  await button(page, 'Use this model').click();
  await expect(messageField(page)).toHaveAccessibleDescription(new RegExp(`go to ${new URL(origin).host}`));
  await page.reload();
  await expect(messageField(page)).toHaveValue('加一个任务');
  await messageField(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await messageField(page).press('End');
  await messageField(page).press('Shift+Enter');
  await expect(messageField(page)).toHaveValue('加一个任务\n');
  expect(mock.getRequests().filter(({ method }) => method === 'POST')).toEqual([]);

  for (const api of FORMATS) {
    await openChat(page, inspector, choice(api, `${api}-model`));
    await messageField(page).fill(`加一个任务 (${api})`);
    await messageField(page).press('Enter');
    const card = callCard(page, 'create_task');
    await expect(card).toContainText('{"title":"写文档"}');
    await expect(card).toContainText('fits the schema');
    await button(page, 'Run').click();
    await expect(turns(page).getByRole('strong')).toHaveText('写文档');
    await expect(turns(page)).toContainText(new RegExp(`${api}-model · .*\\d m?s`));
    await expect(turns(page).getByRole('link', { name: '[image: chart]' })).toBeVisible();
    await expect(turns(page).locator('img')).toHaveCount(0);
    await button(page, 'New chat').click();
    await expect(messageField(page)).toBeFocused();
  }
  await page.goBack();
  await expect(turns(page)).toContainText('(gemini)');
  await field(page, 'Chats').selectOption('2. 加一个任务 (responses)');
  await page.reload();
  await expect(turns(page)).toContainText('responses-model');

  await button(page, 'Result').click();
  await expect(callCard(page, 'create_task')).toContainText('structuredContent');
  await button(page, 'Show the call in the log').click();
  await button(page, 'The model’s reply that asked for this').click();
  await expect(button(page, 'Led to a call of create_task')).toBeVisible();
  await openTab(page, 'Tools');
  await button(page, 'Show in the chat').click();
  await expect(turns(page)).toContainText('responses-model');
});

test('each call is shown as written and waits for its own decision', async ({ page, inspect, own }) => {
  const big = '{"id": 9007199254740993123}';
  const calls = [
    calling('list_tasks'),
    calling('delete_task', '{"id":1}'),
    calling('complete_task', big),
    calling('create_task', '{"title": "Unclosed'),
    calling('create_task', '{"title":5}'),
    calling('list_tasks'),
  ];
  const model = await own(
    startScriptedModel([
      { reasoning: 'First the ids.', text: 'Let me look.', calls, usage: { input: 1200, output: 40 } },
      { text: 'All done.', usage: { input: 34, output: 2 } },
      { calls: [calling('list_tasks'), calling('status_report')] },
    ]),
  );
  await openChat(page, await inspect(['--demo'], { cwd: tempDir() }), model.choice());
  await ask(page, 'Tidy the board');
  await page.getByRole('button', { name: 'Reasoning' }).click();
  await expect(turns(page)).toContainText('First the ids.');

  await button(page, 'Always allow').dblclick({ delay: 100 });
  await expect(callCard(page, 'delete_task')).toContainText('waits for you');
  await page.reload();
  await expect(button(page, 'Refuse')).toBeEnabled();
  await expect(button(page, 'Refuse')).toBeInViewport();
  await button(page, 'Refuse').click();
  await expect(callCard(page, 'delete_task')).toContainText('refused');
  await expect(callCard(page, 'complete_task').locator('pre')).toHaveText(big);
  await callCard(page, 'complete_task').getByRole('button', { name: 'Run', exact: true }).click();

  const [malformed, invalid] = [callCard(page, 'create_task').first(), callCard(page, 'create_task').last()];
  await expect(malformed.locator('pre').first()).toHaveText('{"title": "Unclosed');
  await expect(malformed).toContainText('not a JSON object');
  await button(page, 'Tell the model what is wrong').click();
  await expect(malformed).toContainText(/not run.*To be given to the model, as an error/s);
  await expect(invalid).toContainText('does not fit the schema');
  await invalid.getByRole('button', { name: 'Answer by hand' }).click();
  await field(page, 'Your answer').fill('Made up');
  await page.reload();
  await expect(field(page, 'Your answer')).toHaveValue('Made up');
  await button(page, 'Back').click();
  await button(page, 'Edit').click();
  await field(page, 'Your arguments').fill('{"title": "Mended"');
  await expect(button(page, 'Run with these arguments')).toBeDisabled();
  await field(page, 'Your arguments').fill('{"title": "Mended"}');
  await button(page, 'Run with these arguments').click();
  await expect(invalid).toContainText('You sent instead');
  await expect(callCard(page, 'list_tasks').last()).toContainText('always allowed');
  await expect(turns(page)).toContainText('1,234 tokens in · 42 out');
  await expect(malformed).toContainText('Given to the model, as an error');
  await invalid.getByRole('button', { name: 'Given to the model' }).click();
  await expect(invalid.locator('pre').last()).toContainText('Mended');
  expect(model.requests()[1]?.body).toContain('9007199254740993123');
  await expect(field(page, 'Run list_tasks without asking')).toBeChecked();

  await page.getByRole('radio', { name: 'Prompt, limit' }).check();
  await field(page, 'Step limit').fill('0');
  await expect(messageField(page)).toHaveAccessibleDescription(/whole number from 1/);
  await field(page, 'Step limit').fill('2');
  await ask(page, 'Again');
  await button(page, 'Answer by hand').click();
  await field(page, 'Your answer').fill('All is well');
  await button(page, 'Give this answer').click();
  await expect(callCard(page, 'status_report').first()).toContainText('answered by hand');
  await expect.poll(() => model.requests()[3]?.body).toContain('All is well');
  await expect(callCard(page, 'status_report').last()).toContainText('not run');
  await expect(turns(page).last()).toContainText('The step limit was reached');
  await expectAccessible(page);
});

test('the setup and attachments reach the model, with the tools of two servers', async ({ page, inspect, own }) => {
  const model = await own(
    startScriptedModel([{ calls: [calling('greet', '{"name":"Mei"}'), calling('list_tasks')] }, { text: 'Greeted.' }]),
  );
  const inspector = await inspect(['--demo'], { cwd: tempDir() });
  await button(page, 'Connect to another server').click();
  const command = [process.execPath, editableCopy().path].map((word) => JSON.stringify(word)).join(' ');
  await field(page, 'Command or URL').fill(command);
  await page.keyboard.press('Enter');
  await expect(entry(page, 'greet')).toBeVisible();
  await chips(page).first().getByRole('button').first().click();
  await openChat(page, inspector, model.choice());

  await field(page, 'Also use editable').check();
  await field(page, 'Run greet without asking').check();
  await field(page, 'Offer delete_task').uncheck();
  await field(page, 'Allow all read-only tools').check();
  await page.getByRole('radio', { name: 'Prompt, limit' }).check();
  await expect(field(page, 'System prompt')).toHaveValue(/A small task board/);
  await field(page, 'System prompt').fill('Answer in verse.');
  await button(page, 'Attach a resource or a prompt').click();
  await page
    .getByRole('dialog')
    .getByRole('option', { name: /tasks\/\{id\}/ })
    .click();
  await field(page, 'id').fill('1');
  await button(page, 'Attach').click();
  await button(page, 'Attach a resource or a prompt').click();
  await page.getByRole('radio', { name: 'Prompts' }).check();
  await entry(page, 'standup').click();
  await field(page, 'team').fill('Design');
  await field(page, 'language').fill('Klingon');
  await button(page, 'Attach').click();
  await page.reload();
  await expect(page.getByRole('list', { name: 'Attachments' }).getByRole('listitem')).toHaveText([
    'board://tasks/1',
    'standup',
  ]);
  await ask(page, 'Greet Mei');

  await expect(turns(page)).toContainText('Greeted.');
  await expect(callCard(page, 'greet')).toContainText(/on editable.*Hello, Mei/);
  await expect(callCard(page, 'list_tasks')).toContainText('says it is read-only');
  const body = model.requests()[0]?.body;
  for (const sent of ['Answer in verse.', 'Klingon', 'Sketch the landing page', '"greet"'])
    expect(body).toContain(sent);
  expect(body).not.toContain('"delete_task"');
  await button(page, 'Prompt standup').click();
  await expect(turns(page)).toContainText('Klingon');
  await callCard(page, 'greet').getByRole('button', { name: 'Show the call in the log' }).click();
  await expect(entry(page, 'greet')).toBeVisible();
  await expect(region(page, 'Log')).toContainText('Hello, Mei');

  await button(page, 'Restart').click();
  await chips(page).first().getByRole('button').first().click();
  await openTab(page, 'Chat');
  await expect(turns(page)).toContainText('A server of this chat has restarted');
});

test('a stream is followed until the user scrolls, Stop ends it, and a failure can be retried', async ({
  page,
  inspect,
  own,
}) => {
  const text = Array.from({ length: 3000 }, (_, line) => `Line ${line}.\n\n`);
  const refusal = errorReply(401, { error: { message: 'Incorrect API key provided' } });
  const model = await own(startScriptedModel([{ text, delayMs: 20, end: 'hang' }, refusal, { text: 'Now it works.' }]));
  await openChat(page, await inspect(targets.load), model.choice());
  await ask(page, 'Count');
  const writing = page.getByText('The model is writing…');
  await expect(turns(page)).toContainText('Line 60.');
  await expect(writing).toBeInViewport();
  await region(page, 'Messages').evaluate((element) => element.scrollTo(0, 0));
  await expect(button(page, 'Go to the latest')).toBeVisible();
  const length = async () => (await turns(page).textContent())?.length ?? 0;
  await expect.poll(length).toBeGreaterThan((await length()) + 200);
  await expect(page.getByText('Line 0.')).toBeInViewport();
  await button(page, 'Go to the latest').click();
  await expect(writing).toBeInViewport();
  await button(page, 'Stop').click();
  await expect(turns(page)).toContainText(/Line 60\..*Stopped before the model finished/s);

  await ask(page, 'Go on');
  await expect(turns(page).getByRole('alert')).toContainText(/key/);
  await button(page, 'Try again').click();
  await expect(turns(page).last()).toContainText(/2 of 2.*Now it works/);
  expect(model.requests()).toHaveLength(3);
});

test('versions stand side by side after a restart or an edit, and reopen from the file and the export', async ({
  page,
  inspect,
  own,
}) => {
  const model = await own(
    startScriptedModel(({ body }) => {
      const greeting = /(Hello|Welcome), \w+/.exec(body)?.[0];
      const name = body.includes('Greet Bo') ? 'Bo' : 'Mei';
      return greeting ? { text: `It said: ${greeting}` } : { calls: [calling('greet', `{"name":"${name}"}`)] };
    }),
  );
  const server = editableCopy();
  const inspector = await inspect(['--watch', process.execPath, server.name], server);
  await openChat(page, inspector, model.choice());
  await ask(page, 'Greet Mei');
  await button(page, 'Always allow').click();
  await expect(turns(page)).toContainText('It said: Hello, Mei');

  server.edit({ Hello: 'Welcome' });
  await expect(button(page, 'Ask again and compare')).toBeVisible();
  await button(page, 'Ask again and compare').click();
  await expect(region(page, 'Version 2')).toContainText('It said: Welcome, Mei');
  await page.reload();
  await expect(region(page, 'Version 1')).toContainText(/It said: Hello, Mei.*from before the restart/);
  await region(page, 'Version 2').getByRole('button', { name: 'Edit this message' }).click();
  await field(page, 'Edited message').fill('Greet Bo');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Version 3')).toContainText('It said: Welcome, Bo');
  await field(page, 'Version on the left').selectOption('Version 1');
  await expect(region(page, 'Version 1')).toContainText('Hello, Mei');
  await expectAccessible(page);

  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save HTML').click()]);
  const file = join(tempDir(), 'trace.html');
  await download.saveAs(file);
  await page.goto('about:blank');
  await inspector.stop();
  const folder = join(inspector.home, 'traces');
  const trace = join(folder, readdirSync(folder).find((name) => name.endsWith('.jsonl')) ?? '');

  for (const open of [() => inspect(['open', trace]), () => page.goto(pathToFileURL(file).href)]) {
    await open();
    await openTab(page, 'Chat');
    await expect(turns(page)).toContainText('It said: Hello, Mei');
    await button(page, 'Next version').click();
    await button(page, 'Compare side by side').click();
    await expect(callCard(region(page, 'Version 2'), 'greet')).toContainText('Welcome, Mei');
    await expect(page.getByRole('button', { name: /^(Send|Ask again|Edit this message|New chat)/ })).toHaveCount(0);
  }
});

test('an app’s view gets the arguments while the model writes them, and then the result', async ({
  page,
  inspect,
  own,
}) => {
  const chunks = streamOf('chat', { calls: [calling('forecast', '{"city":"Reykjavik, Iceland"}')] });
  let finish = () => {};
  const model = await own(
    startScriptedModel([
      (_request, response) => {
        response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(chunks.slice(0, 4).join(''));
        finish = () => response.end(chunks.slice(4).join(''));
      },
      { text: 'It is sunny.' },
    ]),
  );
  await openChat(page, await inspect([process.execPath, inRepo('e2e/servers/bridge-server.mjs')]), model.choice());
  await expect(field(page, 'Offer refresh')).toBeDisabled();
  await ask(page, 'How is the weather?');
  const view = callCard(page, 'forecast').frameLocator('iframe').locator('body');
  await expect(view).toContainText(/tool-input-partial .*"Reykjav"/);
  finish();
  await expect(button(page, 'Run')).toBeInViewport();
  await button(page, 'Run').click();
  await expect(view).toContainText(/"Reykjav".*tool-input .*tool-result .*Sunny in Reykjavik, Iceland/s);
  await expect(turns(page)).toContainText('It is sunny.');
});
