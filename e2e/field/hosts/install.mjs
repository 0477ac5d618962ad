// Four hosts from npm. Qwen Code needs a newer Node than mcp-inspect does.
import { installPackages, run } from '../../../scripts/field.mjs';
import { newerNode } from '../../../scripts/newer-node.mjs';

// The hosts never run outside a network namespace, so find out now whether this machine can make one.
run('unshare', ['--map-root-user', '--net', 'ip', 'link', 'set', 'lo', 'up']);
newerNode();
installPackages('hosts');
