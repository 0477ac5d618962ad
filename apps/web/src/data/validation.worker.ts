import { validate } from '@mcp-inspect/schema/validate';

addEventListener('message', ({ data }: MessageEvent<[schema: string, value: string]>) =>
  postMessage(validate(...data)),
);
postMessage('ready');
