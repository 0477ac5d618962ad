import { msg, type Translatable } from '@mcp-inspect/i18n';

type Describe = (params: { hosts: string[]; count: number; max: number }) => Translatable;

/** What hosts do when one of their limits is broken. */
export const EFFECTS = {
  plainName: ({ hosts, count }) =>
    msg(
      'check.host-limit.plain-name',
      '{hosts} {count, plural, one {allows} other {allow}} only ASCII letters, digits, _ and -.',
      { hosts, count },
    ),
  letterFirst: ({ hosts, count }) =>
    msg(
      'check.host-limit.letter-first',
      '{hosts} {count, plural, one {requires} other {require}} a letter or _ first, and then only ASCII letters, digits and _ - . :',
      { hosts, count },
    ),
  maxLength: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-length',
      '{hosts} {count, plural, one {allows} other {allow}} {max, number} characters at most.',
      { hosts, count, max },
    ),
  warnsOfLength: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.warns-of-length',
      '{hosts} {count, plural, one {shows} other {show}} a warning above {max, number} characters.',
      { hosts, count, max },
    ),
  prefixesName: ({ hosts, max }) =>
    msg(
      'check.host-limit.prefixes-name',
      'Above {max, number} characters, the name that {hosts} builds from the two is too long for some models.',
      { hosts, max },
    ),
  shortensName: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.shortens-name',
      '{hosts} {count, plural, one {shortens} other {shorten}} names longer than {max, number} characters.',
      { hosts, count, max },
    ),
  plainProperty: ({ hosts, count }) =>
    msg(
      'check.host-limit.plain-property',
      '{hosts} {count, plural, one {allows} other {allow}} only 1 to 64 ASCII letters, digits and _ . - in the name. Any other name fails the whole request.',
      { hosts, count },
    ),
  failsRequest: ({ hosts, count }) =>
    msg('check.host-limit.fails-request', '{hosts} {count, plural, one {fails} other {fail}} the whole request.', {
      hosts,
      count,
    }),
  dropsKeyword: ({ hosts, count }) =>
    msg('check.host-limit.drops-keyword', '{hosts} {count, plural, one {drops} other {drop}} the keyword.', {
      hosts,
      count,
    }),
  dropsRequired: ({ hosts, count }) =>
    msg(
      'check.host-limit.drops-required',
      '{hosts} {count, plural, one {drops} other {drop}} the name from `required`.',
      { hosts, count },
    ),
  refusesTool: ({ hosts, count }) =>
    msg('check.host-limit.refuses-tool', '{hosts} {count, plural, one {refuses} other {refuse}} the tool.', {
      hosts,
      count,
    }),
  requires2020: ({ hosts, count }) =>
    msg(
      'check.host-limit.requires-2020',
      '{hosts} {count, plural, one {accepts} other {accept}} only valid JSON Schema 2020-12.',
      { hosts, count },
    ),
  maxToolsInTotal: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-tools-in-total',
      '{hosts} {count, plural, one {accepts} other {accept}} {max, number} tools from all servers together.',
      { hosts, count, max },
    ),
  maxToolsPerRequest: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-tools-per-request',
      '{hosts} {count, plural, one {accepts} other {accept}} {max, number} tools per request.',
      { hosts, count, max },
    ),
  maxTools: ({ hosts, count, max }) =>
    msg('check.host-limit.max-tools', '{hosts} {count, plural, one {accepts} other {accept}} {max, number} tools.', {
      hosts,
      count,
      max,
    }),
  cutsText: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.cuts-text',
      '{hosts} {count, plural, one {cuts} other {cut}} it at {max, number} characters.',
      { hosts, count, max },
    ),
  failsUnlessRewritten: ({ hosts, count }) =>
    msg(
      'check.host-limit.fails-unless-rewritten',
      '{hosts} {count, plural, one {fails} other {fail}} the whole request, unless the host rewrites the tool first.',
      { hosts, count },
    ),
  someBuildsFail: ({ hosts }) =>
    msg('check.host-limit.some-builds-fail', 'Some versions of {hosts} fail the whole request.', { hosts }),
  someBuildsRefuse: ({ hosts }) =>
    msg('check.host-limit.some-builds-refuse', 'Some versions of {hosts} refuse the tool.', { hosts }),
  failsCalls: ({ hosts, count }) =>
    msg('check.host-limit.fails-calls', '{hosts} {count, plural, one {fails} other {fail}} the call.', {
      hosts,
      count,
    }),
  dropsAllTools: ({ hosts, count }) =>
    msg(
      'check.host-limit.drops-all-tools',
      '{hosts} {count, plural, one {drops} other {drop}} all the tools of the server.',
      { hosts, count },
    ),
  sendsString: ({ hosts }) =>
    msg('check.host-limit.sends-string', 'Some versions of {hosts} then send an object as a string.', { hosts }),
  directoryRequires: ({ hosts }) =>
    msg('check.host-limit.directory-requires', 'The directories of {hosts} do not list a server with such a tool.', {
      hosts,
    }),
  onlyCommonImages: ({ hosts, count }) =>
    msg(
      'check.host-limit.only-common-images',
      '{hosts} {count, plural, one {accepts} other {accept}} only PNG, JPEG, GIF and WebP. If a host sends any other type, every later request of the conversation fails too.',
      { hosts, count },
    ),
  maxPixels: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-pixels',
      '{hosts} {count, plural, one {accepts} other {accept}} {max, number} pixels on each side.',
      { hosts, count, max },
    ),
  maxBytes: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-bytes',
      '{hosts} {count, plural, one {refuses} other {refuse}} a result of more than {max, number} bytes.',
      { hosts, count, max },
    ),
  readsOnlyStructured: ({ hosts, count }) =>
    msg(
      'check.host-limit.reads-only-structured',
      '{hosts} {count, plural, one {gives} other {give}} the model only `structuredContent`, so the model never sees that text.',
      { hosts, count },
    ),
  readsFirstPage: ({ hosts }) =>
    msg('check.host-limit.reads-first-page', 'Some versions of {hosts} read only the first page.', { hosts }),
  cannotRunPrompt: ({ hosts }) =>
    msg('check.host-limit.cannot-run-prompt', 'Some versions of {hosts} cannot run it as a slash command.', { hosts }),
  someBuildsFailCalls: ({ hosts }) =>
    msg('check.host-limit.some-builds-fail-calls', 'Some versions of {hosts} refuse a call with a value for it.', {
      hosts,
    }),
  cutsTokens: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.cuts-tokens',
      '{hosts} {count, plural, one {limits} other {limit}} a result to {max, number} tokens.',
      { hosts, count, max },
    ),
  cutsCharacters: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.cuts-characters',
      '{hosts} {count, plural, one {cuts} other {cut}} a result at {max, number} characters.',
      { hosts, count, max },
    ),
  maxCharacters: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.max-characters',
      '{hosts} {count, plural, one {accepts} other {accept}} about {max, number} characters.',
      { hosts, count, max },
    ),
  timesOut: ({ hosts, count, max }) =>
    msg(
      'check.host-limit.times-out',
      '{hosts} {count, plural, one {stops} other {stop}} waiting after {max, number} s.',
      { hosts, count, max },
    ),
} satisfies Record<string, Describe>;
