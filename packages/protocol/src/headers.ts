/** In wire order. Repeated names are not merged. */
export type HeaderList = [name: string, value: string][];

export function headerValue(headers: HeaderList, name: string): string | undefined {
  return headers.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** Merges two lists. A name in `headers` replaces the same name in `defaults`. */
export const mergeHeaders = (defaults: HeaderList, headers: HeaderList): HeaderList => [
  ...defaults.filter(([name]) => headerValue(headers, name) === undefined),
  ...headers,
];

export const mediaType = ({ headers }: { headers: HeaderList }): string | undefined =>
  headerValue(headers, 'content-type')?.split(';')[0]?.trim().toLowerCase();
