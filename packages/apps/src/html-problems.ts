// What a view's HTML shows to be wrong without running it.
import { msg } from '@mcp-inspect/i18n';
import type { PlainObject } from '@mcp-inspect/json';
import { missingFile, originOf, undeclared } from './blocked.ts';
import { APP_LIMITS } from './limits.ts';
import { approvedCsp, mayAllow } from './policy.ts';
import { warning } from './problem.ts';
import { type CspKey, HOST_PROFILES } from './profiles.ts';
import type { AppProblem } from './report.ts';

interface Tag {
  name: string;
  attributes: Map<string, string>;
  /** The text of an element whose content loads nothing by itself. */
  content?: string;
}

const INERT = ['script', 'style', 'template', 'noscript', 'textarea', 'title'];
/** A name includes a framework's marks, so that Vue's `:src` is not taken for `src`. */
const ATTRIBUTE = /([\w:.@[\]-]{1,40})\s{0,9}=\s{0,9}(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
const STATIC_IMPORT = /^[ \t]{0,80}import\b[^'"\n]{0,500}['"]([^'"\n]{1,2000})['"]/gm;
/** A script fills this in, so it is no address yet. */
const PLACEHOLDER = /\{\{|\$\{/;
const NO_BASE = 'relative://view/';

function* tagsOf(html: string): Generator<Tag> {
  const start = /<!--|<([a-z]{1,20})(\s[^<>]*)?>/gi;
  for (let match = start.exec(html); match; match = start.exec(html)) {
    const name = match[1]?.toLowerCase() ?? '';
    const pairs = [...(match[2] ?? '').matchAll(ATTRIBUTE)];
    const attributes = new Map(pairs.map(([, key = '', ...values]) => [key.toLowerCase(), values.join('').trim()]));
    let content: string | undefined;
    if (!name || INERT.includes(name)) {
      const end = new RegExp(name ? `</${name}` : '-->', 'gi');
      end.lastIndex = start.lastIndex;
      const endsAt = end.exec(html)?.index ?? html.length;
      content = html.slice(start.lastIndex, endsAt);
      start.lastIndex = endsAt;
    }
    yield { name, attributes, content };
  }
}

function addressesIn({ name, attributes, content = '' }: Tag): (string | undefined)[] {
  if (name === 'link')
    return /stylesheet|modulepreload/i.test(attributes.get('rel') ?? '') ? [attributes.get('href')] : [];
  if (name === 'base') return [attributes.get('href')];
  const isModule = name === 'script' && attributes.get('type') === 'module';
  // A bare name, such as `three`, is looked up in an import map.
  const imports = isModule
    ? [...content.matchAll(STATIC_IMPORT)].map(([, url]) => url).filter((url) => /^(https?:|\.{0,2}\/)/.test(url ?? ''))
    : [];
  return ['script', 'img', 'iframe', 'video', 'audio', 'source'].includes(name)
    ? [attributes.get('src'), ...imports]
    : [];
}

/** Files that the markup names, and that the specified policy blocks. What scripts fetch is seen only in a browser. */
export function blockedInHtml(html: string, ui: PlainObject): AppProblem[] {
  const csp = approvedCsp(ui, HOST_PROFILES.spec);
  const problems = new Map<string, AppProblem>();
  let base = NO_BASE;
  for (const tag of tagsOf(html)) {
    const key: CspKey =
      tag.name === 'iframe' ? 'frameDomains' : tag.name === 'base' ? 'baseUriDomains' : 'resourceDomains';
    for (const address of addressesIn(tag)) {
      if (!address || PLACEHOLDER.test(address) || !URL.canParse(address, base)) continue;
      if (problems.size >= APP_LIMITS.problems) break;
      const url = new URL(address.startsWith('//') ? `https:${address}` : address, base);
      const origin = originOf(url.href);
      if (tag.name === 'base' && origin) base = url.href;
      if (url.protocol === 'relative:' && tag.name !== 'base') problems.set(address, missingFile(address));
      else if (origin && !csp[key]?.some((entry) => mayAllow(entry, url)))
        problems.set(key + origin, undeclared(origin, key, ui));
    }
  }
  return [...problems.values()];
}

export const CONNECT_FIX = msg(
  'app.fix-not-connected',
  'Set the handlers, then call app.connect(). App is in @modelcontextprotocol/ext-apps.',
);

/** Says nothing of a view that loads code from elsewhere, since the handshake may be there. */
export function handshakeProblem(html: string): AppProblem | undefined {
  if (html.includes('ui/initialize')) return undefined;
  for (const { name, attributes, content = '' } of tagsOf(html)) {
    if (name === 'script' && (attributes.has('src') || /\bimport\b|createElement\(.script/.test(content)))
      return undefined;
  }
  const cause = html.includes('window.openai')
    ? msg('app.only-openai', 'The view uses window.openai, which only ChatGPT has, and its HTML has no ui/initialize.')
    : msg(
        'app.no-handshake',
        'The HTML of the view has no ui/initialize and loads no script, so hosts would keep it blank.',
      );
  return warning(cause, CONNECT_FIX);
}
