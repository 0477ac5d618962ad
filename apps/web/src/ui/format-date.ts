const FORMAT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
});

/** Empty for an invalid date, which a trace file may contain. */
export const formatDateTime = (time: string): string => (Date.parse(time) ? FORMAT.format(Date.parse(time)) : '');
