// Reads a view out of the reply to `resources/read`, as a host does.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, clip, isObject, type PlainObject } from '@mcp-inspect/json';
import { APP_MIME_TYPE } from '@mcp-inspect/protocol';
import { APP_LIMITS } from './limits.ts';
import { CSP_KEYS, isDomain } from './policy.ts';
import { error, warning } from './problem.ts';
import { HOST_PROFILES, type HostProfile } from './profiles.ts';
import type { AppProblem } from './report.ts';

/** `index` is the view's place in `contents`. */
export type ViewResource = { ui: PlainObject; index: number } & (
  | { html: string; problem?: undefined }
  | { html?: undefined; problem: AppProblem }
);

export const unreadable = (uri: string, reason: Translatable | string): AppProblem =>
  error(
    msg('app.unreadable', 'The view {uri} could not be read: {reason}', { uri: clip(uri), reason }),
    msg(
      'app.fix-unreadable',
      'Register a resource with exactly this URI, and check that its handler finds the HTML file.',
    ),
  );

function decode(blob: string): string | undefined {
  try {
    const bytes = atob(blob);
    return new TextDecoder().decode(new Uint8Array(bytes.length).map((_, index) => bytes.charCodeAt(index)));
  } catch {
    return undefined;
  }
}

function typeProblem(given: string | undefined): AppProblem {
  const cause = given
    ? msg('app.wrong-type', 'The view has the MIME type "{given}". Hosts show only {type}.', {
        given: clip(given),
        type: APP_MIME_TYPE,
      })
    : msg('app.no-type', 'The view has no MIME type. Hosts show only {type}.', { type: APP_MIME_TYPE });
  const fix = msg('app.fix-type', 'Set exactly this mimeType on the content that resources/read returns.');
  return error(cause, fix, { snippet: `"mimeType": "${APP_MIME_TYPE}"` });
}

/** `listed` is the view's entry in `resources/list`. Its `_meta.ui` counts only if the content has none. */
export function readViewResource(uri: string, result: unknown, listed?: PlainObject): ViewResource {
  const contents = asArray(asObject(result).contents).map(asObject);
  const index = Math.max(
    0,
    contents.findIndex((each) => each.uri === uri),
  );
  const content = contents[index] ?? {};
  const ui = [content, listed].map((each) => asObject(each?._meta).ui).find(isObject) ?? {};
  const html = asString(content.text) ?? decode(asString(content.blob) ?? '');
  if (!html?.trim()) {
    const cause = msg('app.empty', 'The reply for {uri} has no HTML.', { uri: clip(uri) });
    const fix = msg('app.fix-empty', 'Return one item in contents, with the HTML in text, or in blob as base64.');
    return { ui, index, problem: error(cause, fix) };
  }
  if (content.mimeType !== APP_MIME_TYPE) return { ui, index, problem: typeProblem(asString(content.mimeType)) };
  if (html.length <= APP_LIMITS.htmlLength) return { ui, index, html };
  const cause = msg(
    'app.too-long',
    'The view has {length, number} characters, and mcp-inspect shows at most {max, number}.',
    {
      length: html.length,
      max: APP_LIMITS.htmlLength,
    },
  );
  return {
    ui,
    index,
    problem: error(cause, msg('app.fix-too-long', 'Load large scripts and data from a domain in _meta.ui.csp.')),
  };
}

/** An error if the profile's host refuses the view's `ui.domain`, and a warning if another host would. */
export function domainProblem({ domain }: PlainObject, profile: HostProfile): AppProblem | undefined {
  const { host = '', domainPattern } = HOST_PROFILES.claude;
  if (typeof domain !== 'string' || domainPattern?.test(domain)) return undefined;
  return (profile.domainPattern ? error : warning)(
    msg('app.wrong-domain', '{host} is reported to refuse a view whose _meta.ui.domain is "{domain}".', {
      host,
      domain: clip(domain),
    }),
    msg(
      'app.fix-domain',
      "Leave domain out. If the view needs a fixed origin in {host}, derive it from the connector's URL in this way.",
      { host },
    ),
    { snippet: "createHash('sha256').update(connectorUrl).digest('hex').slice(0, 32) + '.claudemcpcontent.com'" },
  );
}

const FIX_ENTRY = msg(
  'app.fix-csp-entry',
  'Write a list of origins, such as https://api.example.com or https://*.example.com.',
);

function listProblems(key: string, list: unknown): AppProblem[] {
  if (!Array.isArray(list))
    return [
      warning(msg('app.csp-not-list', '_meta.ui.csp.{key} is not a list, so it is ignored.', { key }), FIX_ENTRY),
    ];
  const invalid = list.slice(0, APP_LIMITS.domains).filter((entry) => !isDomain(entry));
  const problems = invalid.map((entry) => {
    const shown = clip(typeof entry === 'object' ? '…' : String(entry));
    return warning(
      msg('app.bad-csp-entry', '"{entry}" in _meta.ui.csp.{key} is not an origin, so it is ignored.', {
        entry: shown,
        key,
      }),
      FIX_ENTRY,
    );
  });
  if (list.length <= APP_LIMITS.domains) return problems;
  const cause = msg('app.too-many-domains', 'mcp-inspect reads only the first {max} entries of _meta.ui.csp.{key}.', {
    max: APP_LIMITS.domains,
    key,
  });
  return [...problems, warning(cause, FIX_ENTRY)];
}

/** The parts of `csp` that have no effect. */
export function cspProblems({ csp }: PlainObject): AppProblem[] {
  if (csp === undefined || csp === null) return [];
  const fix = msg('app.fix-csp-key', 'Write an object with any of {keys}.', { keys: CSP_KEYS });
  if (!isObject(csp))
    return [warning(msg('app.csp-not-object', '_meta.ui.csp is not an object, so it is ignored.'), fix)];
  const given = Object.entries(csp).filter(([, list]) => list !== null);
  return given.slice(0, APP_LIMITS.domains).flatMap(([key, list]) =>
    CSP_KEYS.some((known) => known === key)
      ? listProblems(key, list)
      : [
          warning(
            msg('app.unknown-csp-key', 'Hosts do not know _meta.ui.csp.{key}, so they ignore it.', {
              key: clip(key),
            }),
            fix,
          ),
        ],
  );
}
