import { pathToFileURL } from 'node:url';
import { t } from '@mcp-inspect/i18n/translate';
import type { ClientSettings } from '@mcp-inspect/protocol';
import { LOG_LEVELS } from '@mcp-inspect/protocol';
import { type Command, Option } from 'commander';
import { VERSION } from '../installation.ts';
import { collect, requireJsonObject } from './input.ts';

export interface ClientOptions {
  root?: string[];
  logLevel?: string;
  clientName?: string;
  capabilities?: string;
  apps?: boolean;
}

export function addClientOptions(command: Command): Command {
  return command
    .optionsGroup(t('Client:'))
    .option('--root <folder>', t('offer a folder or a file:// URI as a root; repeatable'), collect)
    .addOption(
      new Option('--log-level <level>', t("ask for the server's log messages from this level up")).choices(LOG_LEVELS),
    )
    .option('--client-name <name>', t('the client name to send to the server (default mcp-inspect)'))
    .option('--capabilities <JSON|@FILE>', t('the capabilities to declare (default: all supported)'))
    .addOption(new Option('--apps', t('also declare MCP Apps, as the page always does')).conflicts('capabilities'));
}

export function readSettings({ root = [], logLevel, clientName, capabilities, apps }: ClientOptions): ClientSettings {
  return {
    name: clientName ?? 'mcp-inspect',
    version: VERSION,
    capabilities: capabilities && requireJsonObject('--capabilities', capabilities),
    apps,
    roots: root.map((folder) => ({ uri: folder.includes('://') ? folder : pathToFileURL(folder).href })),
    logLevel,
  };
}
