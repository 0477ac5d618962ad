import { expect, test } from 'vitest';
import { dedent } from './dedent.ts';

test.each([
  ['新建任务。\n\n    Args:\n        title: 标题\n    ', '新建任务。\n\nArgs:\n    title: 标题'],
  ['\n    Adds.\n      - one\n    ', 'Adds.\n  - one'],
  ['Lists.\n- one\n  - two', 'Lists.\n- one\n  - two'],
  ['One line', 'One line'],
])('takes the shared margin off %j', (text, expected) => {
  expect(dedent(text)).toBe(expected);
});
