import { isComposing } from './keys.ts';

let hasTyped = false;

/** The Enter that confirms an input method's text is part of typing. */
const isEnter = (event: KeyboardEvent) => event.key === 'Enter' && !isComposing(event);

function track(event: Event): void {
  if (event.type !== 'keydown' || isEnter(event as KeyboardEvent)) hasTyped = event.type === 'input';
}

for (const type of ['input', 'keydown', 'pointerdown']) addEventListener(type, track, true);

export const isTextField = (element: Element | null): boolean =>
  Boolean(element?.closest('input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]'));

/** Whether the user is still typing: they have typed in a text field, and have not clicked or pressed Enter since. */
export const isTyping = (): boolean => hasTyped && isTextField(document.activeElement);
