import { expect, test } from 'vitest';
import { rootUri } from './root-uri.ts';

test.each([
  ['/srv/my app#1/项', 'file:///srv/my%20app%231/%E9%A1%B9'],
  ['"C:\\Users\\me\\100%"', 'file:///C:/Users/me/100%25'],
  ['\\\\host\\share', 'file://host/share'],
  ['file:///a%20b', 'file:///a%20b'],
  ['https://a.test/', 'https://a.test/'],
])('%s is sent as %s', (typed, uri) => {
  expect(rootUri(typed)).toBe(uri);
});
