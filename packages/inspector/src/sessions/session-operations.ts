import { findTargetProblem } from '@mcp-inspect/client';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { flag, optionalText, target, text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { clientSettings } from '../state/draft-shapes.ts';
import { forgetTarget, listRecents, rememberTarget } from '../state/recents.ts';
import { storeSettings } from '../state/stored-settings.ts';
import { requireJson } from './live-operations.ts';
import { unmaskTarget } from './unmask.ts';

const session = text;

/** Opening and closing sessions, and what is remembered for them. */
export const sessionOperations = {
  /**
   * `replaces` is the id of a session to close first. Masked values in `target` are restored from that session's
   * target.
   */
  connect: operation({ target, replaces: optionalText }, async ({ sessions, options }: Inspector, given) => {
    const { replaces } = given;
    const old = replaces && sessions.live(replaces).client;
    const target = old ? unmaskTarget(given.target, old.launcher?.target ?? old.target) : given.target;
    const name = replaces ? sessions.live(replaces).name : undefined;
    // Keep the old session if the new target cannot start. Otherwise close it first, to free its port and drafts.
    if (replaces && !findTargetProblem(target)) await sessions.close(replaces);
    const { id } = sessions.start(target, undefined, name);
    rememberTarget(options.environment, target);
    return { session: id };
  }),

  connectDemo: operation({}, ({ sessions, options }: Inspector) => ({ session: sessions.start(options.demo).id })),

  /** Starts a second session of the same server. */
  openAgain: operation({ session }, ({ sessions }: Inspector, { session }) => ({
    session: sessions.start(sessions.live(session).client.target).id,
  })),

  /** Disconnects and takes the session off the page. Its trace stays on disk. */
  closeSession: operation({ session }, ({ sessions }: Inspector, { session }) => sessions.close(session)),

  recents: operation({}, ({ options }: Inspector) => listRecents(options.environment)),

  forgetRecent: operation({ target }, ({ options }: Inspector, { target }) =>
    forgetTarget(options.environment, target),
  ),

  /** Mutes or unmutes a rule. The choice is stored for this server. */
  muteRule: operation({ session, rule: text, muted: flag }, ({ sessions }: Inspector, { session, rule, muted }) =>
    sessions.mute(session, rule, muted),
  ),

  /** A page requests the drafts when it shows the session, so this also marks the session as viewed. */
  drafts: operation({ session }, ({ sessions }: Inspector, given) => {
    const session = sessions.get(given.session);
    sessions.viewed.add(session);
    return session.drafts.all();
  }),

  /**
   * Roots and log level apply at once. In revisions up to 2025-11-25, a new client name or new capabilities apply only
   * after a restart.
   */
  configure: operation({ session, settings: clientSettings }, ({ sessions }: Inspector, given) => {
    const { sync, drafts, changed } = sessions.live(given.session);
    requireJson('capabilities', given.settings.capabilities);
    sync.configure(given.settings);
    storeSettings(drafts, sessions.options.settings, given.settings);
    changed('now');
  }),

  saveDraft: operation({ session, key: text, value: v.optional(v.unknown()) }, ({ sessions }: Inspector, given) =>
    sessions.get(given.session).drafts.set(given.key, given.value),
  ),
};
