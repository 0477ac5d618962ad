// oidc-provider, and a server on the TypeScript SDK that takes its tokens. The argument names an entry of SETUPS.
import { createPublicKey, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { InvalidTokenError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';

const fromLane = createRequire(new URL('../../../.cache/field/oauth/', import.meta.url));
const { default: Provider } = fromLane('oidc-provider');
const { createRemoteJWKSet, jwtVerify } = fromLane('jose');

async function listening() {
  const http = createServer();
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return [http, `http://127.0.0.1:${http.address().port}`];
}

const [[issuerHttp, issuerOrigin], [mcpHttp, mcpOrigin]] = [await listening(), await listening()];
const resource = `${mcpOrigin}/mcp`;
const SCOPES = ['notes:read', 'notes:write'];

const SETUPS = {
  healthy: {},
  'issuer-with-path': { mount: '/oidc' },
  // Pydantic adds this slash to a Python server's metadata.
  'trailing-slash': { metadata: { authorization_servers: [`${issuerOrigin}/`] } },
  'no-registration': { features: { registration: { enabled: false } } },
  'closed-registration': { features: { registration: { enabled: true, initialAccessToken: true } } },
  'path-left-out': { mount: '/oidc', metadata: { authorization_servers: [issuerOrigin] } },
  'other-issuer-name': {
    issuer: issuerOrigin.replace('127.0.0.1', 'localhost'),
    metadata: { authorization_servers: [issuerOrigin] },
  },
  'unknown-resource': { features: { resourceIndicators: { enabled: true } } },
  'resource-ignored': { features: { resourceIndicators: { enabled: false } } },
  'opaque-token': { api: { accessTokenFormat: 'opaque' } },
  'wrong-audience': { api: { audience: 'notes-api' } },
  'unknown-scope': { scopes: ['openid', 'offline_access'] },
  'no-scope': { metadata: { scopes_supported: undefined }, required: () => [] },
  'scope-withheld': { api: { scope: 'notes:read' } },
  'no-expiry': { info: { expiresAt: undefined } },
  'verifier-throws': { api: { audience: 'notes-api' }, refuse: (error) => error },
};
const setup = SETUPS[process.argv[2]];
const { mount = '', issuer = issuerOrigin + mount } = setup;

const robot = {
  grant_types: ['client_credentials'],
  response_types: [],
  redirect_uris: [],
  client_secret: 'the-robots-own-secret',
};
const provider = new Provider(issuer, {
  scopes: setup.scopes ?? ['openid', 'offline_access', ...SCOPES],
  jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
  clients: [
    { ...robot, client_id: 'robot' },
    { ...robot, client_id: 'post-robot', token_endpoint_auth_method: 'client_secret_post' },
    { ...robot, client_id: 'odd-robot', client_secret: 'a+b/c=%41:d e' },
    {
      ...robot,
      client_id: 'key-robot',
      token_endpoint_auth_method: 'private_key_jwt',
      jwks: { keys: [createPublicKey(process.env.CLIENT_KEY).export({ format: 'jwk' })] },
    },
    {
      client_id: 'desktop',
      application_type: 'native',
      token_endpoint_auth_method: 'none',
      redirect_uris: ['http://localhost/oauth/callback'],
    },
    { client_id: 'website', client_secret: robot.client_secret, redirect_uris: ['http://localhost/elsewhere'] },
  ],
  features: {
    registration: { enabled: true },
    clientCredentials: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: () => ({ scope: SCOPES.join(' '), accessTokenFormat: 'jwt', ...setup.api }),
    },
    ...setup.features,
  },
});
provider.on('grant.success', ({ oidc }) => console.log(`granted ${oidc.params.grant_type}`));
const serveIssuer = provider.callback();
issuerHttp.on('request', (request, response) => {
  if (!request.url.startsWith(`${mount}/`)) return response.writeHead(404).end();
  serveIssuer(Object.assign(request, { originalUrl: request.url, url: request.url.slice(mount.length) }), response);
});

const keys = createRemoteJWKSet(new URL(`${issuerOrigin}${mount}/jwks`));
const [seen, expired] = [new Set(), new Set()];
const { refuse = (error) => new InvalidTokenError(error.message.replaceAll('"', "'")) } = setup;
const verifier = {
  async verifyAccessToken(token) {
    if (expired.has(token)) throw new InvalidTokenError('Token has expired');
    seen.add(token);
    const { payload } = await jwtVerify(token, keys, { issuer, audience: resource }).catch((error) =>
      Promise.reject(refuse(error)),
    );
    return {
      token,
      clientId: payload.client_id,
      scopes: payload.scope?.split(' ') ?? [],
      expiresAt: payload.exp,
      ...setup.info,
    };
  },
};

const METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';
const { required = (tool) => (tool === 'write' ? SCOPES : ['notes:read']) } = setup;
const app = createMcpExpressApp();
app.use((request, response, next) => (request.headers.origin ? response.status(403).end() : next()));
app.get(METADATA_PATH, (_, response) =>
  response.json({ resource, authorization_servers: [issuer], scopes_supported: SCOPES, ...setup.metadata }),
);
// Stands in for the passing of time.
app.post('/expire', (_, response) => {
  for (const token of seen) expired.add(token);
  response.end();
});
app.all(
  '/mcp',
  (request, ...rest) => {
    const requiredScopes = required(request.body?.params?.name);
    return requireBearerAuth({ verifier, requiredScopes, resourceMetadataUrl: mcpOrigin + METADATA_PATH })(
      request,
      ...rest,
    );
  },
  async (request, response) => {
    const server = new McpServer({ name: 'notes', version: '1.0.0' });
    for (const name of ['read', 'write']) {
      server.registerTool(name, { description: `Lets you ${name} notes.` }, ({ authInfo }) => ({
        content: [{ type: 'text', text: `${name} done with ${authInfo.scopes.join(' ')}` }],
      }));
    }
    const transport = new StreamableHTTPServerTransport({});
    await server.connect(transport);
    await transport.handleRequest(request, response, request.body);
  },
);
mcpHttp.on('request', app);
console.log(`serving ${resource}`);
