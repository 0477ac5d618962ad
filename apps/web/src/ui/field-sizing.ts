// Stands in for `field-sizing: content`, without which a text area hides all but the last line of a long value.

/** The text and the width that each area was last measured with. */
const measured = new Map<HTMLTextAreaElement, { text: string; width: number }>();
let isScheduled = false;

function fit(area: HTMLTextAreaElement): void {
  const { value: text, offsetWidth: width, style, scrollTop } = area;
  const last = measured.get(area);
  if (last?.text === text && last.width === width) return;
  measured.set(area, { text, width });
  // The margin holds the area's place while it is measured, so that the pane around it does not scroll.
  Object.assign(style, { marginBottom: `${area.offsetHeight}px`, height: '0' });
  const borders = area.offsetHeight - area.clientHeight;
  Object.assign(style, { height: `${area.scrollHeight + borders}px`, marginBottom: '' });
  area.scrollTop = scrollTop;
}

function fitAll(): void {
  isScheduled = false;
  const areas = new Set(document.querySelectorAll<HTMLTextAreaElement>('textarea.field-sizing-content'));
  for (const area of measured.keys()) {
    if (areas.has(area)) continue;
    area.style.height = '';
    resizes.unobserve(area);
    measured.delete(area);
  }
  for (const area of areas) {
    if (!measured.has(area)) resizes.observe(area);
    fit(area);
  }
}

function schedule(): void {
  if (!isScheduled) requestAnimationFrame(fitAll);
  isScheduled = true;
}

const resizes = new ResizeObserver(schedule);

export function sizeTextAreas(): void {
  // React copies an area's value into its text, so a value that code sets is a mutation too.
  new MutationObserver(schedule).observe(document.body, { subtree: true, childList: true, characterData: true });
  schedule();
}
