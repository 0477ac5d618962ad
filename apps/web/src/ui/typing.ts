let hasTyped = false;

function track(event: Event): void {
  if (event.type !== 'keydown' || (event as KeyboardEvent).key === 'Enter') hasTyped = event.type === 'input';
}

for (const type of ['input', 'keydown', 'pointerdown']) addEventListener(type, track, true);

export const isTextField = (element: Element | null): boolean =>
  Boolean(element?.closest('input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]'));

/** Whether the user is still typing: they have typed in a text field, and have not clicked or pressed Enter since. */
export const isTyping = (): boolean => hasTyped && isTextField(document.activeElement);
