import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockedProblem, isEvalProbe } from './blocked.ts';
import { blockedInHtml, handshakeProblem } from './html-problems.ts';
import { allowAttribute, approvedCsp, CSP_KEYS, contentPolicy, isDomain, requestedPermissions } from './policy.ts';
import { HOST_PROFILES } from './profiles.ts';
import { cspProblems, readViewResource } from './resource.ts';

const seeded = { seed: 20261229, numRuns: 300 };
const policyOf = (csp, profile = HOST_PROFILES.spec) => contentPolicy(approvedCsp({ csp }, profile), profile);
const pieces = (...list) => fc.array(fc.constantFrom(...list), { maxLength: 8 }).map((each) => each.join(''));

test('no entry of csp can add a directive, a keyword, a second source or a header', () => {
  const entry = pieces(
    'https://',
    'a.example',
    '*.',
    '*',
    ':443',
    '/',
    ';',
    ',',
    ' ',
    '\t',
    '\n',
    "'unsafe-eval'",
    'data:',
    '例',
  );
  const names = (policy) => policy.split(/[;,] ?/).map((directive) => directive.split(' ')[0]);
  const property = fc.property(fc.constantFrom(...CSP_KEYS), fc.oneof(entry, fc.jsonValue()), (key, given) => {
    const policy = policyOf({ [key]: [given] });
    expect(names(policy)).toEqual(names(policyOf({})));
    const added = new Set(policy.split(/;? /).filter((word) => !policyOf({}).split(/;? /).includes(word)));
    expect([...added]).toEqual(isDomain(given) ? [given] : []);
    for (const source of added) expect(source).toMatch(/^(?!\*$|\w+:$)[\w*:/.-]+$/);
    expect(cspProblems({ csp: { [key]: [given] } })).toHaveLength(isDomain(given) ? 0 : 1);
  });
  fc.assert(property, seeded);
});

test('each list feeds its own directives, and a profile changes them', () => {
  const csp = {
    connectDomains: ['wss://a.example'],
    resourceDomains: ['https://*.b.example'],
    frameDomains: ['c.example:8443'],
  };
  expect(policyOf(csp)).toContain(
    'font-src https://*.b.example; media-src data: https://*.b.example; connect-src wss://a.example; frame-src c.example:8443;',
  );
  expect(policyOf(csp)).not.toContain('unsafe-eval');
  expect(policyOf(csp, HOST_PROFILES.claude)).toMatch(/'unsafe-eval'.*frame-src 'none'/);
  expect(
    allowAttribute(
      requestedPermissions({ permissions: { clipboardWrite: {}, camera: {}, usb: {}, microphone: null } }),
    ),
  ).toBe('camera; clipboard-write');
});

test("the content's _meta.ui replaces the list entry's, and a blob is read as UTF-8", () => {
  const listed = { _meta: { ui: { domain: 'listed', prefersBorder: true } } };
  const content = { uri: 'ui://a', mimeType: 'text/html;profile=mcp-app', blob: 'PHA+5L2g5aW9' };
  const read = (more) => readViewResource('ui://a', { contents: [{ uri: 'ui://b' }, { ...content, ...more }] }, listed);
  expect(read({})).toMatchObject({ html: '<p>你好', ui: listed._meta.ui });
  expect(read({ _meta: { ui: { domain: 'own' } } }).ui).toEqual({ domain: 'own' });
  expect(read({ blob: '%%' }).problem?.cause.code).toBe('app.empty');
});

test.each([
  ['<script src="https://cdn.example/a.js"></script>', []],
  ['<IMG SRC=//img.cdn.example/a.png>', []],
  ['<img src="https://cdn.example:8443/a.png">', ['https://cdn.example:8443']],
  [
    '<link rel="stylesheet" href="https://notcdn.example/a.css"><link rel="icon" href="/a.ico">',
    ['https://notcdn.example'],
  ],
  ['<iframe src="https://cdn.example/"></iframe>', ['https://cdn.example']],
  [
    '<script type="module">\n  import { App } from "https://esm.example/app";\nimport "three";</script>',
    ['https://esm.example'],
  ],
  ['<script>el.innerHTML = "<img src=a.png>"</script><!-- <img src=b.png> --><img src="data:,"><img src="">', []],
  ['<img :src="photo"><img x-bind:src="a.url"><img [src]="b"><img src="{{ url }}"><base href="/">', []],
  ["<script src='./main.js'></script>", ['./main.js']],
  ['<base href="https://cdn.example/"><script src="main.js"></script>', []],
])('in %s, the policy blocks %j', (html, expected) => {
  const csp = {
    resourceDomains: ['https://cdn.example', 'https://*.cdn.example'],
    baseUriDomains: ['https://cdn.example'],
  };
  expect(blockedInHtml(html, { csp }).map(({ cause: { params } }) => params.origin ?? params.path)).toEqual(expected);
});

test('any markup can be read, and a view that loads code is not blamed for a missing handshake', () => {
  const markup = pieces(
    '<',
    '>',
    '<!--',
    '-->',
    '<script',
    '</script>',
    '<img',
    '<base',
    ' src=',
    ' href=',
    '"',
    '//',
    'http://[',
    'a',
  );
  fc.assert(
    fc.property(markup, (html) => Array.isArray(blockedInHtml(html, {}))),
    seeded,
  );
  expect(handshakeProblem('<h1>Hello</h1>')?.cause.code).toBe('app.no-handshake');
  expect(handshakeProblem('<script src="https://cdn.example/a.js"></script>')).toBeUndefined();
});

test.each([
  ['https://a.example', 'app.redirected'],
  ['https://*.example/', 'app.redirected'],
  ['https://a.example/other/', 'app.undeclared-origin'],
  ['wss://a.example', 'app.undeclared-origin'],
  ['https://a.example:8443', 'app.undeclared-origin'],
])('with %s declared, a blocked https://a.example/x is %s', (entry, code) => {
  const violation = { directive: 'img-src', url: 'https://a.example/x', sample: '' };
  expect(blockedProblem(violation, { csp: { resourceDomains: [entry] } }, HOST_PROFILES.spec).cause.code).toBe(code);
});

test('the entry to copy keeps what was declared', () => {
  const csp = { connectDomains: ['https://a.example'], resourceDomains: ['https://b.example'] };
  const [{ snippet }] = blockedInHtml('<img src="https://c.example/x">', { csp });
  expect(JSON.parse(`{${snippet}}`)._meta.ui.csp).toEqual({
    ...csp,
    resourceDomains: ['https://b.example', 'https://c.example'],
  });
});

test('only an empty or trivial eval counts as a test for it', () => {
  const samples = [
    '',
    '(function anonymous(\n) {\n\n})',
    '(function anonymous(\n) {\nreturn this\n})',
    '(function anonymous(\n) {\nreturn 6 * 7\n})',
    '(function anonymous(ctx,canvas,width,hei',
    'draw()',
  ];
  expect(samples.map(isEvalProbe)).toEqual([true, true, true, false, false, false]);
});

test('a list has 50 entries of 200 characters', () => {
  const approved = (connectDomains: string[]) =>
    approvedCsp({ csp: { connectDomains } }, HOST_PROFILES.spec).connectDomains;
  const [longest, longer] = [200, 201].map((length) => 'https://a.example/'.padEnd(length, 'x'));
  expect(approved([longest, longer])).toEqual([longest]);
  expect(approved(Array(51).fill(longest))).toHaveLength(50);
});
