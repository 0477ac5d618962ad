// nginx from conda-forge, and the Python SDKs for the servers behind it.
import { installConda } from '../../../scripts/field.mjs';
import '../python/install.mjs';

installConda('nginx', { nginx: '1.31.1' });
