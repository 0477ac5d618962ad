// From something that the policy blocks to the change that allows it.
import { msg } from '@mcp-inspect/i18n';
import { clip, type PlainObject } from '@mcp-inspect/json';
import { allowsOrigin, approvedCsp } from './policy.ts';
import { error, warning } from './problem.ts';
import { type CspKey, HOST_PROFILES, type HostProfile } from './profiles.ts';
import type { AppProblem } from './report.ts';

const KEY_BY_DIRECTIVE = new Map<string, CspKey>([
  ['connect-src', 'connectDomains'],
  ['frame-src', 'frameDomains'],
  ['base-uri', 'baseUriDomains'],
  ...['script', 'style', 'img', 'font', 'media'].map((kind) => [`${kind}-src`, 'resourceDomains'] as const),
] as [string, CspKey][]);

/** Libraries compile an empty or trivial function to learn whether they may, and work without it. */
export const isEvalProbe = (sample: string): boolean =>
  /^(\(?functionanonymous\(\)\{)?(return(this|true|!0|1)?;?|1)?(\}\)?)?$/.test(sample.replace(/\s/g, ''));

export function originOf(url: string): string | undefined {
  const origin = URL.canParse(url) ? new URL(url).origin : undefined;
  return /^(http|ws)s?:/.test(url) ? origin : undefined;
}

export const missingFile = (path: string): AppProblem =>
  error(
    msg(
      'app.relative-address',
      'The view asks for {path} by a relative address. A host serves only the HTML, so there is no such file.',
      { path: clip(path) },
    ),
    msg(
      'app.fix-relative-address',
      'Put scripts, styles and images inside the HTML, as vite-plugin-singlefile does. Or use full addresses, and declare their origin in _meta.ui.csp.',
    ),
  );

function evalProblem(sample: string): AppProblem {
  return error(
    msg(
      'app.needs-eval',
      'The view runs text as code, with eval or new Function, and the specified policy forbids that. The text starts with: {sample}',
      {
        sample: sample.replace(/\s+/g, ' '),
      },
    ),
    msg(
      'app.fix-eval',
      'No csp entry allows it. Compile that code when you build the view. Claude is reported to allow eval, and other hosts may not.',
    ),
    { tryProfile: 'claude' },
  );
}

export function undeclared(origin: string, key: CspKey, ui: PlainObject): AppProblem {
  // The snippet has every list, so that pasting it loses none.
  const csp = approvedCsp(ui, HOST_PROFILES.spec);
  const lists = Object.entries({ ...csp, [key]: [...(csp[key] ?? []), origin] }).map(
    ([name, list]) => `"${name}": [${list.map((entry) => JSON.stringify(entry)).join(', ')}]`,
  );
  return error(
    msg('app.undeclared-origin', 'The policy blocks {origin}, because _meta.ui.csp.{key} does not list it.', {
      origin: clip(origin),
      key,
    }),
    msg('app.fix-undeclared-origin', 'Add this to the content that resources/read returns for the view.'),
    { snippet: `"_meta": { "ui": { "csp": { ${lists.join(', ')} } } }` },
  );
}

/** A browser names the address that was asked for, and hides where it led. */
const redirected = (url: string, key: CspKey): AppProblem =>
  error(
    msg('app.redirected', '{url} is declared and was still blocked, so it probably redirects to another origin.', {
      url: clip(url),
    }),
    msg(
      'app.fix-redirected',
      'Open that address in a browser to see where it leads. Add that origin to _meta.ui.csp.{key} too.',
      { key },
    ),
  );

interface Violation {
  directive: string;
  url: string;
  sample: string;
}

export function blockedProblem(
  { directive, url, sample }: Violation,
  ui: PlainObject,
  profile: HostProfile,
): AppProblem {
  if (url === 'eval') return evalProblem(sample);
  if (directive === 'form-action') {
    return error(
      msg('app.form-sent', 'The view submitted a form to an address, and the policy blocks that.'),
      msg('app.fix-form-sent', 'Call preventDefault() on the submit event, and send the data with a tool call.'),
    );
  }
  if (url.startsWith('/')) return missingFile(url);
  const [origin, key] = [originOf(url), KEY_BY_DIRECTIVE.get(directive.replace(/-(elem|attr)$/, ''))];
  if (!origin || !key) {
    return warning(
      msg('app.never-allowed', 'The specified policy blocks "{url}" under {directive}, and no csp entry allows it.', {
        url: clip(url),
        directive: clip(directive),
      }),
      msg(
        'app.fix-never-allowed',
        'Some hosts may allow it. To work in all of them, the view must do without it, or load it from a declared origin.',
      ),
    );
  }
  if (approvedCsp(ui, profile)[key]?.some((entry) => allowsOrigin(entry, new URL(origin)))) return redirected(url, key);
  if (!profile.ignoredCsp?.includes(key)) return undeclared(origin, key, ui);
  return error(
    msg('app.ignored-csp-key', '{origin} is blocked, because {host} is reported to ignore _meta.ui.csp.{key}.', {
      origin: clip(origin),
      host: profile.host ?? '',
      key,
    }),
    msg('app.fix-ignored-csp-key', 'Draw that content in the view itself, or open it with ui/open-link.'),
    { tryProfile: 'spec' },
  );
}
