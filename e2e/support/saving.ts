import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { chosenValues, composeCall } from '../../packages/calls/src/compose.ts';
import { startInspector } from './cli.ts';
import { folderWith } from './folders.ts';
import { connectAsPage } from './page-socket.ts';
import { inRepo } from './paths.ts';
import { owned, soon } from './vitest.ts';

export const STORE = [process.execPath, 'server.mjs'];
export const storeFolder = (files = {}) =>
  folderWith({ 'server.mjs': readFileSync(inRepo('e2e/servers/store-server.mjs'), 'utf8'), ...files });

/** The page's steps of running and saving a call, without a browser. */
export async function openForSaving(args: string[], cwd: string) {
  const page = await connectAsPage(await owned(startInspector(args, { cwd })));
  const session = () => page.state().sessions[0];
  const ready = () => soon(() => expect(session()?.overview.counts.tools).toBeTruthy());

  async function send(name: string, given = {}) {
    const params = JSON.stringify({ name, arguments: given });
    return (await page.call('request', { method: 'tools/call', params })).row;
  }

  const resultOf = (row: number) =>
    soon(async () => JSON.parse((await page.call('exchange', { row })).reply.value.text));

  async function save(row: number) {
    const result = await resultOf(row);
    const proposal = await page.call('proposeCall', { from: { row } });
    const source = composeCall(proposal);
    await page.call('addCall', { source, values: chosenValues(proposal) });
    return { result, proposal, saved: JSON.parse(source) };
  }

  const savedResults = () =>
    soon(async () => {
      const state = await page.call('savedResults');
      expect(state.waiting).toEqual([]);
      return state;
    });

  return { ...page, session, ready, send, resultOf, save, savedResults };
}
