const LONG_NAMES: Record<string, string> = {
  i: 'interactive',
  t: 'tty',
  d: 'detach',
  e: 'env',
  v: 'volume',
  P: 'publish-all',
  q: 'quiet',
};
/** The options that take no value. */
const SWITCH =
  /^(interactive|tty|detach|rmi?|init|privileged|read-only(-tmpfs)?|publish-all|quiet|no-\w+|oom-kill-disable|sig-proxy|disable-content-trust|use-api-socket|replace|env-host|http-proxy|tls-verify)$/;

export interface DockerOptions {
  /** By an option's long name. */
  valuesOf(name: string): string[];
  has(name: string): boolean;
  /** An option that Docker cannot read. */
  malformed?: string;
  /** What follows the image, and so goes to the container. */
  rest: string[];
}

/** Reads the words after `docker run` or `docker exec`. */
export function readDockerOptions(words: string[]): DockerOptions {
  const given: [name: string, value: string][] = [];
  const valuesOf = (wanted: string) => given.filter(([name]) => name === wanted).map(([, value]) => value);
  const has = (name: string) => valuesOf(name).some((value) => value !== 'false');
  let at = 0;
  const add = (name: string, value?: string) =>
    given.push([name, value ?? (SWITCH.test(name) ? 'true' : (words[++at] ?? ''))]);
  for (; words[at]?.startsWith('-'); at++) {
    const word = words[at] as string;
    if (word === '-rm' || /^[\w-]+ /.test(word)) return { valuesOf, has, malformed: word, rest: [] };
    const [, name, value] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name !== undefined) {
      add(name, value);
      continue;
    }
    // Short switches may be joined, and the last letter may have its value attached.
    const [, switches = '', last = '', attached] = /^-([itdPq]*)([^=]|(?==|$))=?(.*)$/s.exec(word) ?? [];
    const letters = [...switches, ...last];
    for (const letter of letters)
      add(LONG_NAMES[letter] ?? letter, (letter === letters.at(-1) && attached) || undefined);
  }
  return { valuesOf, has, rest: words.slice(at + 1) };
}
