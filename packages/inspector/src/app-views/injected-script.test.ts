import { expect, test } from 'vitest';
import { injectScript } from './injected-script.ts';

test.each([
  ['<!doctype html>\n<p>', '<!doctype html>@\n<p>'],
  ['\uFEFF<!-- a <!doctype b> -->\r\n<!DOCTYPE html><p>', '<!-- a <!doctype b> -->\r\n<!DOCTYPE html>@<p>'],
  ['<p>$& <!doctype html>', '@<p>$& <!doctype html>'],
])('in %j, the script follows the doctype and adds no line', (html, expected) => {
  expect(injectScript(html, 'http://localhost:5173').replace(/<script>.*<\/script>/, '@')).toBe(expected);
});
