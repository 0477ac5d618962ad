// A press often changes what is under the pointer or has the focus, so a second one would act on something unseen.

/** Controls that are pressed in quick succession on purpose. Others, such as Next part, say so with the attribute. */
const REPEATABLE = '[data-repeatable], summary, [type=checkbox], label:has([type=checkbox])';

const repeatableOf = ({ target }: Event) => (target as Element).closest(REPEATABLE);

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the second click of a double click, and an Enter that is held down on a button, on the whole page. */
export function ignoreRepeatedPresses(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let pressed: Element | null = null;
  addEventListener(
    'click',
    (event) => {
      if (event.detail <= 1) pressed = repeatableOf(event);
      // Even a repeatable control may have appeared only after the first click.
      else if (!repeatableOf(event)?.contains(pressed)) ignore(event);
    },
    options,
  );
  addEventListener(
    'keydown',
    (event) => {
      const isHeld = event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement;
      if (isHeld && !repeatableOf(event)) ignore(event);
    },
    options,
  );
  return () => listening.abort();
}
