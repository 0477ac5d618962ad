import { create } from 'zustand';
import { call } from '../../data/backend.ts';
import { showConnectScreen } from '../../data/route.ts';

const MAX_CONFIG_BYTES = 5_000_000;
const CONFIG_KEY = /mcp_?servers|context_servers|"(servers|mcp)"\s*:|^extensions:/im;

/** The config file that was dropped on the page. It is kept only in memory, because it may hold secrets. */
export const useDroppedConfig = create<{ source?: { text: string; fileName: string } }>(() => ({}));

export const forgetDroppedConfig = (): void => useDroppedConfig.setState({ source: undefined });

/** Lists the servers of a dropped file on the connect screen. Returns false if the file is not a config. */
export async function openConfig(file: File): Promise<boolean> {
  if (file.size > MAX_CONFIG_BYTES || /\.(jsonl|har|html)$/i.test(file.name)) return false;
  const source = { text: await file.text(), fileName: file.name };
  if (/^.*"mcp-inspect-trace"/.test(source.text)) return false;
  if (!CONFIG_KEY.test(source.text) && (await call('readPasted', source)).servers.length === 0) return false;
  useDroppedConfig.setState({ source });
  showConnectScreen();
  return true;
}
