/** In the order of the wire, with repeated names kept apart. */
export type HeaderList = [name: string, value: string][];

export function headerValue(headers: HeaderList, name: string): string | undefined {
  return headers.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** `headers`, after those of `defaults` that they do not replace. */
export const overriding = (defaults: HeaderList, headers: HeaderList): HeaderList => [
  ...defaults.filter(([name]) => headerValue(headers, name) === undefined),
  ...headers,
];

export const mediaType = ({ headers }: { headers: HeaderList }): string | undefined =>
  headerValue(headers, 'content-type')?.split(';')[0]?.trim().toLowerCase();
