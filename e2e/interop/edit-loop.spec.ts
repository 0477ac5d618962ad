import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { editableCopy } from '../support/editable.ts';
import { python } from '../support/interop.ts';
import { expect as quickExpect, tempDir, test } from '../support/page.ts';
import { field, openTab, resultOf, runEntry } from '../support/page-steps.ts';

const expect = quickExpect.configure({ timeout: 60_000 });

const SERVER = `from fastmcp import FastMCP
from pydantic import BaseModel

mcp = FastMCP("greeter")

class Style(BaseModel):
    size: float = 1

@mcp.tool
def greet(name: str, style: Style | None = None) -> str:
    return f"你好, {name}"

mcp.run()
`;

test('a save restarts a Python server, and shows the new result and its diff', async ({ page, inspect }) => {
  test.setTimeout(240_000);
  const original = join(tempDir(), 'server.py');
  writeFileSync(original, SERVER);
  const server = editableCopy(original);
  await inspect(['--watch', python(), server.name], server);
  await expect(page.getByRole('option', { name: /^greet/ })).toBeVisible();
  await runEntry(page, 'greet', { name: '小明' });
  await expect(resultOf(page)).toContainText('你好, 小明');
  await page.getByRole('checkbox', { name: 'Re-run on restart' }).click();
  await resultOf(page).getByRole('radio', { name: 'Diff' }).check();

  server.edit({ '-> str:': '-> str' });
  await expect(page.getByRole('alert')).toContainText('SyntaxError');
  server.edit({ '-> str': '-> str:', 你好: '欢迎', 'size: float': 'size: int' });
  await expect(resultOf(page).getByRole('insertion').first()).toContainText('欢迎, 小明');
  await expect(resultOf(page).getByRole('deletion').first()).toContainText('你好, 小明');
  await expect(field(page, 'name')).toHaveValue('小明');

  await openTab(page, 'Changes');
  await expect(page.getByRole('tabpanel')).toContainText(
    'input.style.sizeThe type changed from number to integer.breaking',
  );
});
