import { t } from '@mcp-inspect/i18n/translate';
import { isValidHttpUrl } from '@mcp-inspect/protocol';
import { type Command, InvalidArgumentError } from 'commander';
import { muteOption } from './mute.ts';

export interface PageOptions {
  port?: number;
  host?: string;
  allowOrigin?: string[];
  open: boolean;
  mute?: string[];
}

export function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError(t('A port is a number from 0 to 65535.'));
  return Number(text);
}

export function collectOrigin(text: string, earlier: string[] = []): string[] {
  if (!isValidHttpUrl(text)) throw new InvalidArgumentError(t('An origin looks like https://dev.example.com.'));
  return [...earlier, new URL(text).origin];
}

export function addPageOptions(command: Command): Command {
  return command
    .optionsGroup(t('Page:'))
    .option('--port <port>', t("the page's port (default 5173, else the next free one; 0 takes any)"), parsePort)
    .option('--host <address>', t('listen there in place of loopback; whoever has the link can run commands'))
    .option('--allow-origin <origin>', t('also accept the page under this origin; repeatable'), collectOrigin)
    .addOption(muteOption())
    .option('--no-open', t('do not open a browser'));
}
