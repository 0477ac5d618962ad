// oidc-provider, which needs a newer Node than mcp-inspect does.
import { installPackages } from '../../../scripts/field.mjs';
import { newerNode } from '../../../scripts/newer-node.mjs';

newerNode();
installPackages('oauth');
