// A click or key press often changes the page, so a second one could hit a control that the user has not seen yet.

/** Controls that users press quickly several times on purpose. Add `data-repeatable` to mark another one. */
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
      // Allow a second click only on the repeatable control that also got the first click.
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
