import { type Field, keyword, stringKeyword } from './field.ts';
import { textMatching } from './pattern-example.ts';

const MAX_LENGTH = 10_000;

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

/** A numeric keyword, rounded: good for choosing an example, not for showing. */
export function limit(field: Field, name: string): number | undefined {
  const value = Number(keyword(field, name));
  return Number.isFinite(value) ? value : undefined;
}

export function exampleString(field: Field, nth: number): string {
  const known = FORMAT_EXAMPLES.get(stringKeyword(field, 'contentEncoding') ?? stringKeyword(field, 'format'));
  if (known !== undefined) return known;
  const least = Math.min(limit(field, 'minLength') ?? 0, MAX_LENGTH);
  const pattern = stringKeyword(field, 'pattern');
  if (pattern !== undefined) return textMatching(pattern, least);
  return (nth === 0 ? 'example' : `${nth + 1} example`).padEnd(least, 'x').slice(0, limit(field, 'maxLength'));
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
