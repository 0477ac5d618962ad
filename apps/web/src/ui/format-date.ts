const FORMAT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
});

/** A file may hold anything in place of a date. */
export const formatDateTime = (time: string): string => (Date.parse(time) ? FORMAT.format(Date.parse(time)) : '');
