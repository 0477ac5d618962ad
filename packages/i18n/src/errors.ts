import { type Translatable, verbatim } from './translatable.ts';

/** An error that a person will read. */
export class UserError extends Error {
  constructor(readonly text: Translatable) {
    super(text.english);
  }
}

/** The text to show for any thrown value. */
export function errorText(error: unknown): Translatable {
  if (error instanceof UserError) return error.text;
  return verbatim(error instanceof Error ? error.message : String(error));
}
