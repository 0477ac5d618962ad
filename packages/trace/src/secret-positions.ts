// A trace stores frames and output unmasked, and records where they contain a known secret. An export uses those
// positions to find the secret. Unlike a hash, a position reveals nothing that is not in the file already.
import { asArray, asObject, fromPointer, toPointer } from '@mcp-inspect/json';
import { findGivenSecrets, type SecretMatch } from '@mcp-inspect/protocol';
import type { TraceEvent } from './events.ts';

/** `in` is a JSON Pointer to a string of the event. */
export type SecretPosition = SecretMatch & { in: string };

/** These fields hold fixed keywords of the trace format, never a secret. */
export const KEYWORD_FIELDS = ['type', 'from', 'auth', 'step', 'action', 'transport'];

/** Records the position of each spelling of a secret once per trace. An export can then find the other copies. */
export class SecretMarker {
  private readonly marked = new Set<string>();

  mark(event: TraceEvent): TraceEvent {
    const secrets: SecretPosition[] = [];
    for (const name in event)
      if (!KEYWORD_FIELDS.includes(name)) this.search(event[name as keyof TraceEvent], [name], secrets);
    return secrets.length > 0 ? { ...event, secrets } : event;
  }

  private search(value: unknown, path: string[], positions: SecretPosition[]): void {
    if (typeof value === 'object' && value) {
      for (const [key, inner] of Object.entries(value)) this.search(inner, [...path, key], positions);
    } else if (typeof value === 'string') {
      for (const { what, at, length } of findGivenSecrets(value)) {
        const spelling = value.slice(at, at + length);
        if (this.marked.has(spelling)) continue;
        // A slice would keep the whole frame in memory.
        this.marked.add(structuredClone(spelling));
        positions.push({ what, in: toPointer(path), at, length });
      }
    }
  }
}

/** The secrets at the positions that an event records. The file is untrusted, so an invalid position is ignored. */
export function markedSecrets(event: TraceEvent): [what: string, value: string][] {
  return asArray(event.secrets).flatMap((position) => {
    const { what, in: pointer, at, length } = asObject(position);
    if (typeof what !== 'string' || typeof pointer !== 'string' || typeof at !== 'number' || typeof length !== 'number')
      return [];
    const text = fromPointer(pointer).reduce<unknown>((value, step) => Object(value)[step], event);
    return typeof text === 'string' ? [[what, text.slice(at, at + length)]] : [];
  });
}
