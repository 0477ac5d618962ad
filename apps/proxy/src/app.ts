import type { RequestListener } from 'node:http';
import type { Guard, Inspector } from '@mcp-inspect/inspector';
import { createPageApp } from './page.ts';
import type { PageLanguage } from './page-language.ts';
import { createViewApp, viewKeyOf } from './views.ts';

/** Answers every HTTP request: for the view of an MCP App, or else for the page. */
export function createApp(
  guard: Guard,
  inspector: Inspector,
  pageFolder: string,
  language: PageLanguage,
): RequestListener {
  const [page, views] = [createPageApp(guard, pageFolder, language), createViewApp(guard, inspector)];
  return (request, response) =>
    (viewKeyOf(request.headers) || request.url?.startsWith('/view/') ? views : page)(request, response);
}
