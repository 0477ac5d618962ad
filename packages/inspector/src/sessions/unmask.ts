import { msg, UserError } from '@mcp-inspect/i18n';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol';
import { MASK, maskArgs } from '@mcp-inspect/protocol';

type Pair = [label: string, value: string];

/** Returns a function that gives the values for a label one by one, in their original order. */
function createSecretLookup(pairs: Pair[]): (label: string) => string | undefined {
  const left = [...pairs];
  return (label) => {
    const index = left.findIndex(([each]) => each === label);
    return index < 0 ? undefined : left.splice(index, 1)[0]?.[1];
  };
}

/** A fully masked argument is identified by the flag before it. */
const labelOf = (args: string[], index: number) => `${args[index] === MASK ? args[index - 1] : ''} ${args[index]}`;

function unmaskCommand(edited: CommandTarget, original: CommandTarget): CommandTarget {
  const masked = maskArgs(original.args);
  const takeArg = createSecretLookup(original.args.map((arg, index) => [labelOf(masked, index), arg]));
  const takeVariable = createSecretLookup(Object.entries(original.env));
  const args = edited.args.map((arg, index) =>
    arg.includes(MASK) ? (takeArg(labelOf(edited.args, index)) ?? arg) : arg,
  );
  const env = Object.entries(edited.env).map(([name, value]) => [
    name,
    value === MASK ? (takeVariable(name) ?? value) : value,
  ]);
  return { ...edited, args, env: Object.fromEntries(env) };
}

const USER_INFO = /(?<=^\w+:\/\/)[^/?#]*@/;
const QUERY_PAIR = /(?<=[?&])([^=&#?]+)=[^&#]*/g;
const originOf = (url: string) => /^\w+:\/\/[^/?#]*/.exec(url.replace(USER_INFO, ''))?.[0].toLowerCase();

function unmaskUrl(edited: UrlTarget, original: UrlTarget): UrlTarget {
  // A credential goes to another origin only if it is typed again.
  if (originOf(edited.url) !== originOf(original.url)) return edited;
  const takePair = createSecretLookup([...original.url.matchAll(QUERY_PAIR)].map(([pair, name = '']) => [name, pair]));
  const takeHeader = createSecretLookup(original.headers);
  const url = edited.url
    .replace(USER_INFO, (user) => (user === `${MASK}@` ? (USER_INFO.exec(original.url)?.[0] ?? user) : user))
    .replace(QUERY_PAIR, (pair, name) => (pair.includes(MASK) ? (takePair(name) ?? pair) : pair));
  const headers = edited.headers.map(
    ([name, value]): Pair => [name, value.includes(MASK) ? (takeHeader(name) ?? value) : value],
  );
  const clientSecret = original.oauth?.clientSecret;
  const oauth = clientSecret && edited.oauth?.clientSecret === MASK ? { oauth: { ...edited.oauth, clientSecret } } : {};
  return { ...edited, url, headers, ...oauth };
}

/** Restores the secrets that were masked for the page. Throws if a masked value cannot be restored. */
export function unmaskTarget(edited: Target, original: Target): Target {
  let target = edited;
  if ('url' in edited && 'url' in original) target = unmaskUrl(edited, original);
  else if ('command' in edited && 'command' in original) target = unmaskCommand(edited, original);
  if (!JSON.stringify(target).includes(MASK)) return target;
  throw new UserError(
    msg(
      'target.mask-left',
      'A hidden value is kept only under its old name and for the same host. Replace {mask} with the value.',
      { mask: MASK },
    ),
  );
}
