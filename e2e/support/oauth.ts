import { createHash, randomUUID } from 'node:crypto';
import { type Handler, type Seen, sendJson, serveMcp, startMock } from './mock-http.ts';

export const CLIENT = { id: 'robot', secret: 'the-robots-own-secret' };

/** A test changes these as it goes. */
export interface Behaviour {
  /** While set, the token endpoint answers with this status, or not at all. */
  tokenOutage?: number | 'hangs';
  resource?: object;
  metadata?: object;
  /** Set on the callback's query. */
  callback?: Record<string, string>;
  /** The only scopes that are ever granted. */
  grants?: string[];
  refusesAll?: boolean;
  /** The resource metadata wants a token too. */
  hidesResource?: boolean;
  /** Lets requests that it returns true for through with no token. */
  isPublic?(request: Seen): boolean;
  serve?: Handler;
}

/**
 * An MCP server behind OAuth, and its authorization server on another port. Every request needs the scope `read`, and
 * the tool `write` also `write`. PKCE and the redirect URI are enforced, and a refresh token works once.
 */
export async function startOAuth(behaviour: Behaviour = {}) {
  const secrets: string[] = [CLIENT.secret];
  const clients = new Map<string, { secret: string; redirects?: string[] }>([[CLIENT.id, { secret: CLIENT.secret }]]);
  const codes = new Map<string, URLSearchParams>();
  const [access, refresh] = [new Map<string, string>(), new Map<string, string>()];
  const mint = () => secrets[secrets.push(randomUUID()) - 1] as string;

  function scopeFor(form: URLSearchParams): string | undefined {
    const spend = <Value>(map: Map<string, Value>, name: string) => {
      const value = map.get(form.get(name) ?? '');
      map.delete(form.get(name) ?? '');
      return value;
    };
    if (form.get('grant_type') === 'client_credentials') return form.get('scope') ?? '';
    if (form.get('grant_type') === 'refresh_token') return spend(refresh, 'refresh_token');
    const asked = spend(codes, 'code');
    const verifier = form.get('code_verifier') ?? '';
    secrets.push(verifier);
    const isProven = asked?.get('code_challenge') === createHash('sha256').update(verifier).digest('base64url');
    return isProven && asked?.get('redirect_uri') === form.get('redirect_uri')
      ? (asked?.get('scope') ?? '')
      : undefined;
  }

  const endpoints: Record<string, Handler> = {
    '/.well-known/openid-configuration': (_, response) =>
      sendJson(response, {
        issuer: issuer.origin,
        authorization_endpoint: `${issuer.origin}/authorize`,
        token_endpoint: `${issuer.origin}/token`,
        registration_endpoint: `${issuer.origin}/register`,
        jwks_uri: `${issuer.origin}/keys`,
        subject_types_supported: ['public'],
        id_token_signing_alg_values_supported: ['RS256'],
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        token_endpoint_auth_methods_supported: ['client_secret_post'],
        ...behaviour.metadata,
      }),
    '/register': ({ body }, response) => {
      const [asked, id, secret] = [JSON.parse(body), `client-${clients.size}`, mint()];
      clients.set(id, { secret, redirects: asked.redirect_uris });
      sendJson(response, { ...asked, client_id: id, client_secret: secret }, 201);
    },
    '/authorize': ({ query }, response) => {
      const [client, redirect] = [clients.get(query.get('client_id') ?? ''), query.get('redirect_uri') ?? ''];
      if (!client || client.redirects?.includes(redirect) === false) return response.writeHead(400).end('Bad client');
      const [code, state] = [mint(), query.get('state') ?? ''];
      codes.set(code, query);
      secrets.push(state);
      const back = `${redirect}?${new URLSearchParams({ code, state, iss: issuer.origin, ...behaviour.callback })}`;
      return response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<a href="${back}">Allow</a>`);
    },
    '/token': ({ body }, response) => {
      const { tokenOutage } = behaviour;
      if (tokenOutage) return tokenOutage === 'hangs' ? undefined : response.writeHead(tokenOutage).end();
      const form = new URLSearchParams(body);
      const given = form.get('client_secret');
      if (!form.has('client_assertion') && clients.get(form.get('client_id') ?? '')?.secret !== given) {
        return sendJson(response, { error: 'invalid_client', error_description: `${given} is wrong` }, 401);
      }
      const asked = form.get('resource') === server.url ? scopeFor(form) : undefined;
      if (asked === undefined) return sendJson(response, { error: 'invalid_grant' }, 400);
      const scope = asked
        .split(' ')
        .filter((each) => behaviour.grants?.includes(each) ?? true)
        .join(' ');
      const tokens = { access_token: mint(), refresh_token: mint(), token_type: 'Bearer', expires_in: 3600, scope };
      access.set(tokens.access_token, scope);
      refresh.set(tokens.refresh_token, scope);
      return sendJson(response, tokens);
    },
  };
  const issuer = await startMock((request, response) =>
    endpoints[request.path] ? endpoints[request.path]?.(request, response) : response.writeHead(404).end(),
  );

  const server = await startMock((request, response) => {
    if (request.path === '/about' && !behaviour.hidesResource) {
      return sendJson(response, {
        resource: server.url,
        authorization_servers: [issuer.origin],
        ...behaviour.resource,
      });
    }
    if (request.path.startsWith('/.well-known')) return response.writeHead(404).end();
    const token = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const scopes = behaviour.refusesAll ? undefined : access.get(token)?.split(' ');
    const needed = request.json.params?.name === 'write' ? 'write' : 'read';
    if (scopes?.includes(needed) || behaviour.isPublic?.(request))
      return (behaviour.serve ?? serveMcp)(request, response);
    const error = scopes ? 'insufficient_scope' : 'invalid_token';
    const challenge = `Bearer error="${error}", scope="${needed}", resource_metadata="${server.origin}/about"`;
    // Real servers repeat the token like this.
    return sendJson(response, { error: `Cannot use ${token}` }, scopes ? 403 : 401, { 'WWW-Authenticate': challenge });
  });

  return {
    url: server.url,
    server,
    issuer,
    behaviour,
    /** Every code, token, verifier, state and client secret so far. */
    secrets,
    tokenRequests: () =>
      issuer.seen.filter(({ path }) => path === '/token').map(({ body }) => new URLSearchParams(body)),
    expireTokens: () => access.clear(),
    forgetEverything: () => [access, refresh, clients].map((each) => each.clear()),
    stop: () => Promise.all([server.stop(), issuer.stop()]),
  };
}

/** What a user does with a sign-in link. Resolves with the callback's page. */
export async function allow(link: string): Promise<Response> {
  const page = await (await fetch(link)).text();
  return fetch(/href="(.*?)"/.exec(page)?.[1] ?? page);
}
