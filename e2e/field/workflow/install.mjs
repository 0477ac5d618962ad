// actionlint from conda-forge, and shellcheck, with which it checks the scripts in a workflow.
import { installConda } from '../../../scripts/field.mjs';

installConda('workflow', { actionlint: '1.7.12', shellcheck: '0.11.0' });
