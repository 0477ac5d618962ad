import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { msg, UserError } from '@mcp-inspect/i18n';
import { LANGUAGES } from '@mcp-inspect/i18n/languages';
import type { Environment } from '../environment.ts';
import type { ViewerExtras } from '../traces/trace-contract.ts';
import { embedTranslations, escapeForScript } from './embed.ts';
import type { ExportedTrace } from './exported-trace.ts';
import { inPieces } from './pieces.ts';

/** The page holds every event in memory. */
const MAX_TRACE_BYTES = 100_000_000;

export function requireFitsInHtml(traceBytes: number): void {
  if (traceBytes > MAX_TRACE_BYTES)
    throw new UserError(
      msg('export.too-large-for-html', 'An HTML export holds at most {megabytes} MB of trace. Export it as JSONL.', {
        megabytes: MAX_TRACE_BYTES / 1e6,
      }),
    );
}

const contentPolicy = (script: string) =>
  [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'media-src data: blob:',
    'worker-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

export type Folders = Pick<Environment, 'viewerFolder' | 'localesFolder'>;

export async function* htmlText(trace: ExportedTrace, extras: ViewerExtras, { viewerFolder, localesFolder }: Folders) {
  const read = (name: string) => readFile(join(viewerFolder, name), 'utf8');
  const script = (await read('viewer.js')).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const languages = Object.keys(LANGUAGES).filter((language) => language !== 'en');
  const translations = await Promise.all(
    languages.map(async (name) => embedTranslations(name, await readFile(join(localesFolder, `${name}.json`), 'utf8'))),
  );
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>mcp-inspect</title>
</head>
<body>
<div id="root">This is a trace from mcp-inspect. To see it, save the file and open it in a browser that runs scripts.
<p lang="zh-CN">这是 mcp-inspect 的跟踪记录。请保存此文件，再用能运行脚本的浏览器打开。</p></div>
<script type="application/jsonl" id="trace">
`;
  let bytes = 0;
  for await (const lines of inPieces(trace.lines())) {
    bytes += Buffer.byteLength(lines);
    requireFitsInHtml(bytes);
    yield escapeForScript(lines);
  }
  yield `</script>
<script type="application/json" id="extras">${escapeForScript(JSON.stringify(trace.maskValue(extras)))}</script>
${translations.join('')}<style>${await read('viewer.css')}</style>
<script type="module">${script}</script>
</body>
</html>
`;
}
