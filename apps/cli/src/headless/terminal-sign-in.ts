import { SignInError, type SignInHost } from '@mcp-inspect/client/auth/sign-in-host';
import { msg } from '@mcp-inspect/i18n/translatable';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { GrantFile } from '@mcp-inspect/inspector/state/grants';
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
    const { listenForCallback } = await import('@mcp-inspect/inspector/auth/own-callback');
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
      },
      translate,
    );
  },
};
