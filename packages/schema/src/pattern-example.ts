import { usablePattern } from './document.ts';

const MAX_LENGTH = 1000;
const CANDIDATES = [...'a1AbcdefxyzBCDEFXYZ023456789_-. /:@#+*中'];
const TOKEN =
  /(\((?:\?(?:<?[=!]|<\w+>|:))?|\[(?:\\.|[^\\\]])*\]|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\.|.)(?:([*+?])|\{(\d+)(,\d*)?\})?\??/gsu;

/** An atom matches one character, so running it cannot backtrack. */
function characterFor(atom: string): string {
  if (/^([$^]|\\[bBk\d])$/.test(atom)) return '';
  if (!/^[[\\.]/.test(atom)) return atom;
  const matcher = new RegExp(atom, 'u');
  return [...CANDIDATES, ...atom].find((character) => matcher.test(character)) ?? '';
}

/** Text that matches a plain pattern, built without running the pattern. Look-arounds are ignored. */
export function textMatching(pattern: string, leastLength: number): string {
  const build = (extra: number) => {
    let spare = extra;
    let group = { text: '', done: false, hidden: false };
    const outer: (typeof group)[] = [];
    for (const [, atom = '', sign, count, range] of (usablePattern(pattern) ?? '').matchAll(TOKEN)) {
      if (atom.startsWith('(')) {
        outer.push(group);
        group = { text: '', done: false, hidden: /[=!]$/.test(atom) };
      } else if (atom === '|') {
        group.done = true;
      } else {
        const piece = atom === ')' ? (group.hidden ? '' : group.text) : characterFor(atom);
        if (atom === ')') group = outer.pop() ?? group;
        const stretches = piece.length === 1 && (sign === '*' || sign === '+' || range !== undefined);
        const times = Math.min(Number(count ?? (sign === '?' ? 0 : 1)) + (stretches ? spare : 0), MAX_LENGTH);
        if (stretches) spare = 0;
        if (!group.done) group.text = (group.text + piece.repeat(times)).slice(0, MAX_LENGTH);
      }
    }
    return group.text;
  };
  return build(Math.max(0, leastLength - build(0).length));
}
