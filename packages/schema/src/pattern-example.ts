import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { usablePattern } from './document.ts';

const MAX_LENGTH = 1000;
const CANDIDATES = [...'a1AbcdefxyzBCDEFXYZ023456789_-. /:@#+*中éαЖあア한😀\n'];

/** A class matches one character, so running it cannot backtrack. */
function characterFor(node: AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass): string {
  const matcher = new RegExp(node.raw, 'u');
  const named = (node.type === 'CharacterClass' ? node.elements : []).flatMap((element) => {
    const first = element.type === 'CharacterClassRange' ? element.min : element;
    return first.type === 'Character' ? String.fromCodePoint(first.value) : [];
  });
  return [...CANDIDATES, ...named].find((character) => matcher.test(character)) ?? '';
}

/** Always takes the first alternative. Quantifiers repeat more often, where allowed, to add `extra` characters. */
function build(pattern: AST.Pattern, extra: number): string {
  const captured = new Map<AST.Node, string>();
  let extraLeft = extra;

  function repeat({ element, min, max }: AST.Quantifier): string {
    const piece = textOf(element);
    const more = piece ? Math.min(Math.ceil(extraLeft / piece.length), max - Math.max(min, max > 1 ? 1 : 0)) : 0;
    extraLeft = Math.max(0, extraLeft - more * piece.length);
    return piece.repeat(Math.min(Math.max(min, max > 1 ? 1 : 0) + more, MAX_LENGTH));
  }

  function firstAlternative({ alternatives: [first] }: { alternatives: AST.Alternative[] }): string {
    return (first?.elements ?? []).reduce((text, element) => (text + textOf(element)).slice(0, MAX_LENGTH), '');
  }

  function textOf(node: AST.Element): string {
    switch (node.type) {
      case 'Character':
        return String.fromCodePoint(node.value);
      case 'Quantifier':
        return repeat(node);
      case 'Group':
      case 'CapturingGroup':
        captured.set(node, firstAlternative(node));
        return captured.get(node) ?? '';
      case 'Backreference':
        return [node.resolved]
          .flat()
          .map((group) => captured.get(group) ?? '')
          .join('');
      case 'Assertion':
        return '';
      default:
        return characterFor(node);
    }
  }

  return firstAlternative(pattern);
}

/** Text that should match a pattern, built without running the pattern. Look-arounds are ignored. */
export function textMatching(pattern: string, minLength: number): string {
  try {
    const parsed = new RegExpParser().parsePattern(usablePattern(pattern) ?? '', 0, undefined, { unicode: true });
    return build(parsed, Math.max(0, minLength - build(parsed, 0).length));
  } catch {
    // Nested too deeply, or newer syntax than the parser knows. Validation then says that the value does not match.
    return '';
  }
}
