import type { Violation } from '@mcp-inspect/schema/violation';
import { useEffect, useState } from 'react';
import { validateSafely } from '../../data/validation.ts';

interface Checked {
  schemaText: string;
  valueText: string;
  violations: Violation[];
}

/** The last finished check, which lags behind while the user types. */
export function useLastCheck(schemaText: string | undefined, valueText: string | undefined): Checked | undefined {
  const [checked, setChecked] = useState<Checked>();
  useEffect(() => {
    if (schemaText === undefined || valueText === undefined) return;
    let wanted = true;
    validateSafely(schemaText, valueText, () => wanted).then(
      (violations) => wanted && violations && setChecked({ schemaText, valueText, violations }),
    );
    return () => {
      wanted = false;
    };
  }, [schemaText, valueText]);
  return valueText !== undefined && checked?.schemaText === schemaText ? checked : undefined;
}

/** Where the value breaks the schema; undefined until that is known. A check that failed gives one `unchecked` entry. */
export function useValidation(schemaText: string | undefined, valueText: string | undefined): Violation[] | undefined {
  const checked = useLastCheck(schemaText, valueText);
  return checked?.valueText === valueText ? checked?.violations : undefined;
}
