// Converts the command line that starts the official Inspector's web page into mcp-inspect's options.
import { t } from '@mcp-inspect/i18n/translate';
import { isUrl } from '@mcp-inspect/protocol';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { protocolOfEra, rejectUnsupportedFlag } from './flags.ts';

const TRANSLATED: Record<string, (value: string) => string[]> = {
  '--protocol-era': (era) => ['--protocol', protocolOfEra(era)],
  '--connect-timeout': (ms) => (ms === '0' ? [] : ['--timeout', ms]),
};

/** After `--web`, these flags belong to the inspector, even if they follow the server's command. */
const INSPECTOR_FLAGS = /^(-e|--(cwd|transport|header|config|server|server-url|protocol-era))$/;

function flagsFromEnvironment(): string[] {
  const { CLIENT_PORT, MCP_AUTO_OPEN_ENABLED, MCP_INSPECTOR_API_TOKEN, MCP_PROXY_AUTH_TOKEN } = process.env;
  process.env.MCP_INSPECT_TOKEN ||= MCP_INSPECTOR_API_TOKEN || MCP_PROXY_AUTH_TOKEN || '';
  delete process.env.MCP_INSPECTOR_API_TOKEN;
  delete process.env.MCP_PROXY_AUTH_TOKEN;
  return [...(CLIENT_PORT ? ['--port', CLIENT_PORT] : []), ...(MCP_AUTO_OPEN_ENABLED === 'false' ? ['--no-open'] : [])];
}

/** `page` says which of mcp-inspect's flags take a value. Flags in `argv` override the environment variables. */
export function convertOfficialWebArgs(argv: string[], page: Command): string[] {
  const [own, target, rest] = [flagsFromEnvironment(), [] as string[], [...argv]];
  let isWeb = false;
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag = '', inline] = /^(--[^=]+)=(.*)$/s.exec(word) ?? [word, word];
    const followsCommand = target.length > 0 && !isUrl(target[0] as string);
    const takeValue = () => {
      const value = inline ?? rest.shift();
      if (value === undefined) throw new CommandError(t('{flag} needs a value.', { flag }));
      return value;
    };
    if (followsCommand && !isWeb) target.push(word, ...rest.splice(0));
    else if (word === '--') target.push(...rest.splice(0));
    else if (!word.startsWith('-') || (followsCommand && !INSPECTOR_FLAGS.test(flag))) target.push(word);
    else if (word === '--web') isWeb = true;
    else if (flag === '--server-url') target.unshift(takeValue());
    else if (Object.hasOwn(TRANSLATED, flag)) own.push(...(TRANSLATED[flag]?.(takeValue()) ?? []));
    else {
      rejectUnsupportedFlag(flag);
      const takesValue = page.options.some(({ long, short, required }) => required && [long, short].includes(flag));
      own.push(...(takesValue ? [flag, takeValue()] : [word]));
      while (flag === '--header' && /^[\w-]+: /.test(rest[0] ?? '')) own.push(flag, rest.shift() as string);
    }
  }
  // Add `--` only if the user typed it. Without `--`, the page command can report a misplaced command name.
  return argv.includes('--') ? [...own, '--', ...target] : [...own, ...target];
}
