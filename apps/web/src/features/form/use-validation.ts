import type { Violation } from '@mcp-inspect/schema';
import { useMemo } from 'react';
import { useAsyncQuery } from '../../data/use-query.ts';
import { validateSafely } from '../../data/validation.ts';

interface Checked {
  schemaText: string;
  valueText: string;
  violations: Violation[];
}

/** The last finished check, which lags behind while the user types. */
export function useLastCheck(schemaText: string | undefined, valueText: string | undefined): Checked | undefined {
  const key = useMemo(
    () =>
      schemaText === undefined || valueText === undefined
        ? undefined
        : `${schemaText.length} ${schemaText}${valueText}`,
    [schemaText, valueText],
  );
  const { latest: checked } = useAsyncQuery(key, async (signal): Promise<Checked | undefined> => {
    if (schemaText === undefined || valueText === undefined) return undefined;
    const violations = await validateSafely(schemaText, valueText, () => !signal.aborted);
    return violations && { schemaText, valueText, violations };
  });
  return valueText !== undefined && checked?.schemaText === schemaText ? checked : undefined;
}

/** Where the value breaks the schema; undefined until that is known. A check that failed gives one `unchecked` entry. */
export function useValidation(schemaText: string | undefined, valueText: string | undefined): Violation[] | undefined {
  const checked = useLastCheck(schemaText, valueText);
  return checked?.valueText === valueText ? checked?.violations : undefined;
}
