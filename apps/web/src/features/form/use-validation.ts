import type { Violation } from '@mcp-inspect/schema';
import { useMemo } from 'react';
import { useAsyncQuery } from '../../data/use-query.ts';
import { validateSafely } from '../../data/validation.ts';

interface ValidationResult {
  schemaText: string;
  valueText: string;
  violations: Violation[];
}

/** The last finished validation. While the user types, it may be for an older value. */
export function useLastValidation(
  schemaText: string | undefined,
  valueText: string | undefined,
): ValidationResult | undefined {
  const key = useMemo(
    () =>
      schemaText === undefined || valueText === undefined
        ? undefined
        : `${schemaText.length} ${schemaText}${valueText}`,
    [schemaText, valueText],
  );
  const { latest: checked } = useAsyncQuery(key, async (signal): Promise<ValidationResult | undefined> => {
    if (schemaText === undefined || valueText === undefined) return undefined;
    const violations = await validateSafely(schemaText, valueText, () => !signal.aborted);
    return violations && { schemaText, valueText, violations };
  });
  return valueText !== undefined && checked?.schemaText === schemaText ? checked : undefined;
}

/**
 * The schema violations, or undefined until validation ends. If validation cannot run, the list has a single entry,
 * whose `unchecked` member gives the reason.
 */
export function useValidation(schemaText: string | undefined, valueText: string | undefined): Violation[] | undefined {
  const checked = useLastValidation(schemaText, valueText);
  return checked?.valueText === valueText ? checked?.violations : undefined;
}
