import { createServer } from 'node:http';
import { listenOnLoopback } from './listen.ts';

let address: Promise<string> | undefined;
let visited = false;

export const calendarPageVisited = () => visited;

/** A local page plays the part of a calendar's sign-in, so the demo needs no account and no network. */
export function calendarPageUrl(): Promise<string> {
  address ??= listenOnLoopback(
    createServer((_request, response) => {
      visited = true;
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', connection: 'close' });
      response.end(
        '<!doctype html><html lang="en"><title>Demo calendar</title><body style="font:16px system-ui;margin:4rem">' +
          '<h1>Calendar connected</h1><p>A real server would sign you in here. You can close this tab.</p>',
      );
    }).unref(),
    0,
  ).then((origin) => `${origin}/connect`);
  return address;
}
