import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { formatAnnotation } from './annotations.ts';
import { commandEscaper } from './github-actions.ts';

const SEEDED = { seed: 1, numRuns: 2000 };
const awkward = fc.string({
  unit: fc.constantFrom(':', '#', '[', ' ', '\n', '\r', '\t', '\x85', '\u3000', '%', '0A', ',', '=', 'a', '\\'),
});
/** As the runner decides it. */
const hasCommand = (text) => text.split(/[\r\n]/).some((line) => /^[\s\x85]*::/.test(line) || line.includes('##['));

afterEach(() => vi.unstubAllEnvs());

test('no text is a command, however it is cut, and other text is unchanged', () => {
  fc.assert(
    fc.property(fc.array(awkward), (pieces) => {
      const [whole, escaped] = [pieces.join(''), pieces.map(commandEscaper()).join('')];
      expect(hasCommand(escaped)).toBe(false);
      expect(escaped).toBe(commandEscaper()(whole));
      if (!hasCommand(whole)) expect(escaped).toBe(whole);
    }),
    SEEDED,
  );
});

test('JSON keeps its value', () => {
  fc.assert(
    fc.property(fc.dictionary(awkward, awkward), (value) => {
      expect(JSON.parse(commandEscaper()(JSON.stringify(value, null, 1)))).toEqual(value);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test('an annotation is one line, and its text cannot add a property', () => {
  vi.stubEnv('GITHUB_WORKSPACE', '.');
  expect(
    formatAnnotation({
      level: 'error',
      title: 'a,line=9::b\nc',
      message: '5%0A\r\n::x ##[y]',
      file: 'a,b/测试.json',
      line: 3,
    }),
  ).toBe('::error file=a%2Cb/测试.json,line=3,title=a%2Cline=9%3A%3Ab c::5%250A%0D%0A::x ##\\u005by]');
});

test('a path starts at the repository, and one outside it is left out', () => {
  const at = (file) => formatAnnotation({ level: 'warning', title: 't', message: 'm', file, line: 1 });
  vi.stubEnv('GITHUB_WORKSPACE', 'repo');
  expect(at('repo/server/calls.json')).toBe('::warning file=server/calls.json,line=1,title=t::m');
  expect(at('calls.json')).toBe('::warning title=t::m');
});
