import { LOAD_SERVER, OFFICIAL, OURS } from '../contestants.mjs';
import { scratchFolder, takeTurns, timeCommand } from '../measure.mjs';

/** One small call to a server that is already running, from spawn to exit. The floor is `node -e 0`. */
export async function session() {
  const home = scratchFolder();
  const env = { HOME: home, MCP_INSPECT_HOME: home, MCP_INSPECTOR_DAEMON_DIR: home };
  const ours = (args, expected = '') => timeCommand([OURS.cli, ...args], expected, env);
  const mcpdo = (args, expected = '') => timeCommand([OFFICIAL.mcpdo, ...args], expected, env);
  const [server, tool] = [[...LOAD_SERVER, '--tools', '10'], 'tool_00010'];
  try {
    await ours(['session', 'start', 'bench', '--port', '0', '--', ...server]);
    await mcpdo(['connect', '--connection', 'bench', '--', ...server]);
    const times = await takeTurns(31, {
      ours: () => ours(['call', tool, 'query=a', '--session', 'bench'], `${tool} called`),
      floor: () => timeCommand(['-e', '0'], '', env),
      official: () => mcpdo(['--connection', 'bench', 'tools/call', tool, 'query:=a'], `${tool} called`),
    });
    return [
      { name: '`call --session`, against `node -e 0`', unit: 'ms', ...times, target: [2, 'floor'] },
      { name: '`call --session`, against `mcpdo`', unit: 'ms', ...times, target: [1, 'official'] },
    ];
  } finally {
    await Promise.allSettled([ours(['session', 'stop', 'bench']), mcpdo(['daemon', 'stop'])]);
  }
}
