// Loaded on demand through this file, since a bundle's import() of CommonJS has no named exports.
export { HttpsProxyAgent } from 'https-proxy-agent';
