import { type Field, keyword } from './field.ts';

export const FORMAT_EXAMPLES: ReadonlyMap<string | undefined, string> = new Map(
  Object.entries({
    'date-time': '2026-01-31T09:30:00Z',
    date: '2026-01-31',
    time: '09:30:00Z',
    duration: 'PT1H30M',
    email: 'user@example.com',
    hostname: 'example.com',
    ipv4: '192.0.2.1',
    ipv6: '2001:db8::1',
    uri: 'https://example.com/',
    url: 'https://example.com/',
    'uri-reference': '/example',
    uuid: '123e4567-e89b-42d3-a456-426614174000',
    'json-pointer': '/example',
    json: '{}',
    byte: 'ZXhhbXBsZQ==',
    base64: 'ZXhhbXBsZQ==',
  }),
);

/** A keyword's value as a number. It may lose digits, so use it to choose an example but do not display it. */
export function limit(field: Field, name: string): number | undefined {
  const value = Number(keyword(field, name));
  return Number.isFinite(value) ? value : undefined;
}

export function exampleNumber(field: Field, nth: number): string {
  const [min = -Infinity, max = Infinity] = [limit(field, 'minimum'), limit(field, 'maximum')];
  const [above = -Infinity, below = Infinity] = [limit(field, 'exclusiveMinimum'), limit(field, 'exclusiveMaximum')];
  const multiple = limit(field, 'multipleOf');
  const step = multiple || 1;
  const [low, high] = [Math.max(min, above), Math.min(max, below)];
  const multiples = [
    1 + nth,
    Math.ceil(low / step) + nth,
    Math.floor(low / step) + 1,
    Math.floor(high / step),
    Math.ceil(high / step) - 1,
  ];
  const candidates = multiples.map((count) => Number((count * step).toPrecision(15)));
  if (!multiple && field.type !== 'integer') candidates.push((low + high) / 2);
  const found = candidates.find(
    (n) => Number.isSafeInteger(Math.trunc(n)) && n >= min && n <= max && n > above && n < below,
  );
  const bound = ['minimum', 'maximum'].find((name) => limit(field, name) !== undefined);
  return found?.toString() ?? (bound && keyword(field, bound)) ?? '1';
}
