import { expect, test } from 'vitest';
import { fileName } from './blobs.ts';

test.each([
  [`file:///docs/${encodeURIComponent('季度报告')}.pdf`, '季度报告.pdf'],
  ['file:///docs/my%20report%20(2).pdf?v=1', 'my report (2).pdf'],
  ['file:///docs/100%.pdf', '100%.pdf'],
  ['file:///docs/..%2Fup.md', '_up.md'],
  ['board://summary/', 'summary.txt'],
  [undefined, 'result.txt'],
])('%s is downloaded as %s', (uri, name) => expect(fileName(uri, 'text/plain', 'bin')).toBe(name));
