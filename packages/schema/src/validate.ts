// Runs a server's regular expressions, which may never finish: call it only where it can be stopped, as in a worker.

import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, clip, MAX_NESTING, nestingDepth } from '@mcp-inspect/json';
import { dialectOf } from './dialect.ts';
import { explain } from './validation/explain.ts';
import { PreparedSchema, type Verdict } from './validation/prepare.ts';
import { isFormatViolation, unchecked, type Violation } from './violation.ts';

const MAX_VIOLATIONS = 100;
/** In a longer value the library stops at the first fault, since it cannot hold much over 100,000 errors. */
const MAX_EXPLAINED_CHARACTERS = 50_000;
/** A skipped subschema accepts everything. Under these keywords, that can make a valid value fail. */
const INVERTING_KEYWORD = /\/(not|oneOf|if|maxContains|unevaluatedItems|unevaluatedProperties)(\/|$)/;
const MISMATCH: Violation = { path: [], message: msg('schema.mismatch', 'Does not match the schema.') };

/** Why a part of the schema was skipped, if skipping it may have changed the verdict. */
const uncheckedReason = ({ valid, errors, skipped }: Verdict) =>
  valid || errors.some(({ keywordLocation }) => INVERTING_KEYWORD.test(keywordLocation)) ? skipped : undefined;

function violationsOf(schemaText: string, valueText: string, skipPatterns?: Translatable): Violation[] {
  const root: unknown = JSON.parse(schemaText);
  const { $schema } = asObject(root);
  const dialect = dialectOf($schema);
  if (!dialect)
    return unchecked(
      msg('schema.unknown-dialect', 'The `$schema` is {dialect}, which is not a known dialect of JSON Schema.', {
        dialect: clip(String($schema), 120),
      }),
    );
  const schema = new PreparedSchema(root, dialect, skipPatterns);
  const value: unknown = JSON.parse(valueText);
  const stopEarly = valueText.length > MAX_EXPLAINED_CHARACTERS;

  // `format` is only an annotation, so it never makes a value invalid. Many hosts enforce it, so it is still reported.
  const strict = schema.judge(value, { withFormats: true, stopEarly });
  const verdict = strict.valid || !schema.hasFormats ? strict : schema.judge(value, { withFormats: false, stopEarly });
  const skipReason = uncheckedReason(verdict);
  if (skipReason) return unchecked(skipReason);
  const faults = explain(verdict.errors, schemaText, value);
  if (!verdict.valid && faults.length === 0) faults.push(MISMATCH);
  const formats = verdict === strict ? [] : explain(strict.errors, schemaText, value).filter(isFormatViolation);
  const listed = [...faults, ...formats].slice(0, MAX_VIOLATIONS);
  return skipPatterns && verdict.skipped ? [...listed, ...unchecked(skipPatterns)] : listed;
}

/**
 * Where a value breaks a schema, in plain words, with mismatches of `format` last. Both texts are JSON. An empty list
 * means that everything was checked. `skipPatterns` is a reason to run no regular expression. If one is skipped,
 * the last entry gives that reason.
 */
export function validate(schemaText: string, valueText: string, skipPatterns?: Translatable): Violation[] {
  if (Math.max(nestingDepth(schemaText), nestingDepth(valueText)) > MAX_NESTING)
    return unchecked(msg('schema.too-deep', 'The nesting is deeper than {limit} levels.', { limit: MAX_NESTING }));
  try {
    return violationsOf(schemaText, valueText, skipPatterns);
  } catch (error) {
    if (error instanceof RangeError)
      return unchecked(
        msg(
          'schema.endless-reference',
          'The schema refers to itself in an endless loop, or the value has too many faults to count.',
        ),
      );
    const [reason = ''] = (error as Error).message.split('\n');
    return unchecked(msg('schema.unusable', 'The schema cannot be used ({reason}).', { reason }));
  }
}
