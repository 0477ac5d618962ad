import type { Rule } from '../rule.ts';
import { appRules } from './apps.ts';
import { browserAccessRules } from './browser-access.ts';
import { capabilityRules } from './capabilities.ts';
import { configRules } from './config.ts';
import { connectingRules } from './connecting.ts';
import { deprecatedFeature } from './deprecated.ts';
import { designRules } from './design.ts';
import { errorReplyRules } from './error-replies.ts';
import { eventRules } from './events.ts';
import { failedCallRules } from './failed-calls.ts';
import { formatRules } from './formats.ts';
import { hiddenText } from './hidden-text.ts';
import { hostRefusalRules } from './host-refusals.ts';
import { invalidHttp } from './http.ts';
import { httpRedirect } from './http-redirect.ts';
import { invalidResult } from './invalid-result.ts';
import { jsonRpcRules } from './json-rpc.ts';
import { jsonValueRules } from './json-values.ts';
import { lifetimeRules } from './lifetimes.ts';
import { nameRules } from './names.ts';
import { notChecked } from './not-checked.ts';
import { oauthDiscoveryRules } from './oauth-discovery.ts';
import { panicDuringCall } from './panic.ts';
import { stoppedInPdb } from './pdb.ts';
import { resultContentRules } from './result-content.ts';
import { schemaRules } from './schemas.ts';
import { skillRules } from './skills.ts';
import { stdioRules } from './stdio.ts';
import { tappedHostRules } from './tapped-host.ts';
import { timingRules } from './timing.ts';
import { toolResultRules } from './tool-results.ts';
import { unsupportedSchemaRules } from './unsupported-schemas.ts';
import { workaroundRules } from './workarounds.ts';

/** Every rule, under the heading that it has in docs/rules.md. */
export const FAMILIES: Record<string, Rule[]> = {
  Connecting: [...connectingRules, ...workaroundRules],
  Wire: [
    ...stdioRules,
    ...jsonValueRules,
    ...jsonRpcRules,
    invalidResult,
    ...timingRules,
    panicDuringCall,
    stoppedInPdb,
    ...toolResultRules,
    ...resultContentRules,
    ...failedCallRules,
  ],
  Protocol: [...errorReplyRules, ...capabilityRules, ...lifetimeRules, ...formatRules, deprecatedFeature],
  HTTP: [invalidHttp, httpRedirect, ...oauthDiscoveryRules, ...browserAccessRules],
  Catalog: [...schemaRules, ...nameRules, ...hostRefusalRules, ...unsupportedSchemaRules, hiddenText, ...designRules],
  Apps: appRules,
  Skills: skillRules,
  Events: eventRules,
  'A tapped host': tappedHostRules,
  'Config files': configRules,
  'The checks themselves': [notChecked],
};

export const RULES: Rule[] = Object.values(FAMILIES).flat();
