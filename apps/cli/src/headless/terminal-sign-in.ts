import { SignInError, type SignInHost } from '@mcp-inspect/client';
import { msg } from '@mcp-inspect/i18n';
import { currentLanguage, t, translate } from '@mcp-inspect/i18n/translate';
import { GrantFile, listenForCallback } from '@mcp-inspect/inspector';
import { environment } from '../environment.ts';
import { printStderr } from '../output/terminal.ts';

export const terminalSignIn: SignInHost = {
  store: (target) => new GrantFile(environment.stateFolder, target),

  async ask({ issuer, scope }, _signal, target) {
    if (!process.stderr.isTTY) {
      throw new SignInError(
        msg(
          'auth.no-terminal',
          'The server wants you to sign in at {issuer}, and there is no terminal to show the link on.',
          { issuer },
        ),
        msg(
          'auth.no-terminal.advice',
          'Sign in once from a terminal or the page, or use --bearer or --client-credentials.',
        ),
      );
    }
    return listenForCallback(
      target.oauth?.callbackPort,
      (link) => {
        printStderr(
          scope
            ? t('Open this link to sign in at {issuer}, for {scope}. Ctrl-C cancels.', { issuer, scope })
            : t('Open this link to sign in at {issuer}. Ctrl-C cancels.', { issuer }),
          'bold',
        );
        printStderr(link.href);
        // Say this in advance. If the redirect URI is not allowed, no callback arrives, so we cannot report the cause.
        if (target.oauth?.clientId) {
          const uri = link.searchParams.get('redirect_uri') ?? '';
          printStderr(t('The authorization server must allow the redirect URI {uri} for this client.', { uri }));
        }
      },
      { language: currentLanguage(), translate },
    );
  },
};
