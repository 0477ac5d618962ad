// The ways in which a message can break JSON-RPC. A server may send thousands, so each text is formatted only once.
import { msg, type Translatable } from '@mcp-inspect/i18n';

export const FAULTS = {
  notJson: msg('frame.not-json', 'The message is not valid JSON.'),
  notObject: msg('frame.not-object', 'The message is not a JSON object.'),
  noVersion: msg('frame.no-version', 'The message is missing "jsonrpc":"2.0".'),
  noBody: msg('frame.no-body', 'The message has no "method", "result" or "error".'),
  resultAndError: msg('frame.result-and-error', 'The message has both "result" and "error". Remove the unused one.'),
  badError: msg('frame.bad-error', '"error" must be an object with an integer "code" and a string "message".'),
  badMethod: msg('frame.bad-method', '"method" must be a string.'),
  badParams: msg('frame.bad-params', '"params" must be an object.'),
};

function cachedByType(describe: (type: string) => Translatable): (value: unknown) => Translatable {
  const cache = new Map<string, Translatable>();
  return (value) => {
    const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
    const fault = cache.get(type) ?? describe(type);
    cache.set(type, fault);
    return fault;
  };
}

export const resultTypeFault = cachedByType((type) =>
  msg('frame.bad-result', '"result" must be an object, not {type}.', { type }),
);

export const idTypeFault = cachedByType((type) =>
  msg('frame.bad-id', '"id" must be a string or an integer, not {type}.', { type }),
);

export const idMismatchFault = (id: string, requestId: string): Translatable =>
  msg('frame.id-mismatch', 'The id of the reply is {id}, but the id of the request was {requestId}.', {
    id,
    requestId,
  });
