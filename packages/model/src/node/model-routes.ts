// Where each format's requests go, and how they carry the key.
import { asArray, asObject, asString } from '@mcp-inspect/json';
import type { HeaderList } from '@mcp-inspect/protocol';
import type { Endpoint } from '../providers.ts';
import type { ModelFormat } from '../types.ts';

interface Route {
  path(model: string): string;
  /** Added to a base address that ends in no version, as the provider's own SDK does. */
  version?: string;
  keyHeader(key: string): HeaderList[number];
  headers?: HeaderList;
  /** Asks for the whole list of models in one page. */
  listQuery?: string;
}

const bearer = (key: string): HeaderList[number] => ['Authorization', `Bearer ${key}`];

const ROUTES: Record<ModelFormat, Route> = {
  chat: { path: () => '/chat/completions', keyHeader: bearer },
  responses: { path: () => '/responses', keyHeader: bearer },
  anthropic: {
    path: () => '/messages',
    version: '/v1',
    keyHeader: (key) => ['x-api-key', key],
    headers: [['anthropic-version', '2023-06-01']],
    listQuery: 'limit=1000',
  },
  gemini: {
    path: (model) => `/models/${encodeURIComponent(model.replace(/^models\//, ''))}:streamGenerateContent?alt=sse`,
    version: '/v1beta',
    keyHeader: (key) => ['x-goog-api-key', key],
    listQuery: 'pageSize=1000',
  },
};

function joined({ url: base, api }: Endpoint, path: string): URL {
  const url = new URL(base);
  const [added = '', query] = path.split('?');
  // People often paste the whole address from a provider's example.
  const folder = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|responses|messages)$/, '');
  url.pathname = folder + (/\/v\d\w*(\/|$)/.test(folder) ? '' : (ROUTES[api].version ?? '')) + added;
  if (query) url.search += (url.search ? '&' : '') + query;
  url.hash = '';
  return url;
}

export const completionUrl = (endpoint: Endpoint, model: string): URL =>
  joined(endpoint, ROUTES[endpoint.api].path(model));

export const listUrl = (endpoint: Endpoint): URL => joined(endpoint, `/models?${ROUTES[endpoint.api].listQuery ?? ''}`);

export const formatHeaders = (api: ModelFormat, key: string | undefined): HeaderList => [
  ...(key ? [ROUTES[api].keyHeader(key)] : []),
  ...(ROUTES[api].headers ?? []),
];

/** The names in a list of models, in any format. Undefined if it is not such a list. */
export function modelNames(list: unknown): string[] | undefined {
  const { data, models, object } = asObject(list);
  // Ollama with no model answers with `"data": null`.
  const entries = [list, data, models].find(Array.isArray) ?? (object === 'list' ? [] : undefined);
  const names = entries
    ?.map(asObject)
    .filter(({ supportedGenerationMethods: methods }) => !methods || asArray(methods).includes('generateContent'))
    .flatMap(({ id, name }) => asString(id) ?? asString(name)?.replace(/^models\//, '') ?? []);
  return names && [...new Set(names)].sort();
}
