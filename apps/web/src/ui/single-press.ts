// A press often changes what is under the pointer or has the focus, so a second one would act on something unseen.

/** A control that is meant to be pressed in quick succession, such as Next part, has `data-repeatable`. */
const isRepeatable = ({ target }: Event) => (target as Element).closest('[data-repeatable]') !== null;

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the second click of a double click, and an Enter that is held down on a button, on the whole page. */
export function ignoreRepeatedPresses(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener('click', (event) => event.detail > 1 && !isRepeatable(event) && ignore(event), options);
  addEventListener(
    'keydown',
    (event) => {
      const isHeld = event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement;
      if (isHeld && !isRepeatable(event)) ignore(event);
    },
    options,
  );
  return () => listening.abort();
}
