// The published example servers of MCP Apps.
import { installPackages } from '../../../scripts/field.mjs';

installPackages('apps');
