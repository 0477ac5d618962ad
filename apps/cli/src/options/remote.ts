import { resolve } from 'node:path';
import { t } from '@mcp-inspect/i18n/translate';
import type { OAuthSettings, UrlTarget } from '@mcp-inspect/protocol';
import { mergeHeaders } from '@mcp-inspect/protocol';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { inlineOrFile } from './input.ts';

export interface RemoteOptions extends Omit<OAuthSettings, 'callbackPort'> {
  bearer?: string;
  ca?: string;
  insecure?: boolean;
  callbackPort?: string;
}

const remoteFlags = (): Record<keyof RemoteOptions, [flag: string, help: string]> => ({
  bearer: ['--bearer <token|@FILE>', t('send this token in place of signing in')],
  ca: ['--ca <file>', t('also trust the certificates in this PEM file')],
  insecure: ['--insecure', t("do not check the server's certificate")],
  clientId: ['--client-id <id>', t('sign in as this pre-registered OAuth client')],
  clientSecret: ['--client-secret <secret|@FILE>', t("that client's secret")],
  clientKey: ['--client-key <file>', t("that client's private key (PEM), in place of a secret")],
  clientCredentials: ['--client-credentials', t('get a token as that client itself, with no browser')],
  clientMetadataUrl: ['--client-metadata-url <url>', t('sign in with this client ID metadata document')],
  scope: ['--scope <scopes>', t('ask for these OAuth scopes, separated by spaces')],
  callbackPort: ['--callback-port <port>', t('where a headless command listens for the sign-in callback')],
});

export function addRemoteOptions(command: Command): Command {
  command.optionsGroup(t('Remote server:'));
  for (const [flag, help] of Object.values(remoteFlags())) command.option(flag, help);
  return command;
}

export function refuseRemoteOptions(options: RemoteOptions): void {
  const given = Object.entries(remoteFlags()).find(([name]) => options[name as keyof RemoteOptions] !== undefined);
  if (given)
    throw new CommandError(t('{flag} is for a URL, not for a command.', { flag: given[1][0].replace(/ .*/, '') }));
}

const readSecret = (value: string | undefined) => value && inlineOrFile(value).trim();

/** Returns a copy of the target in which the flags override the target's own settings. */
export function withRemoteOptions<Remote extends UrlTarget>(target: Remote, options: RemoteOptions): Remote {
  const { clientId, clientCredentials, clientMetadataUrl, scope } = options;
  const oauthOverrides = Object.entries({
    clientId,
    clientSecret: readSecret(options.clientSecret),
    clientKey: options.clientKey && resolve(options.clientKey),
    clientCredentials,
    clientMetadataUrl,
    scope,
    callbackPort: options.callbackPort === undefined ? undefined : Number(options.callbackPort),
  }).filter(([, value]) => value !== undefined);
  const bearer = readSecret(options.bearer)?.replace(/^Bearer +/i, '');
  if (bearer === '') throw new CommandError(t('--bearer is empty. Check the file or the variable that it comes from.'));
  return {
    ...target,
    headers: bearer ? mergeHeaders(target.headers, [['Authorization', `Bearer ${bearer}`]]) : target.headers,
    ca: options.ca ? resolve(options.ca) : target.ca,
    insecure: options.insecure ?? target.insecure,
    oauth: oauthOverrides.length > 0 ? { ...target.oauth, ...Object.fromEntries(oauthOverrides) } : target.oauth,
  };
}
