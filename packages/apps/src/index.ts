export { isEvalProbe } from './blocked.ts';
export { blockedInHtml, handshakeProblem } from './html-problems.ts';
export { APP_LIMITS, REPORT_METHOD } from './limits.ts';
export { lengthForHost, longResultProblem } from './long-result.ts';
export {
  allowAttribute,
  approvedCsp,
  type Csp,
  contentPolicy,
  type Permission,
  requestedPermissions,
} from './policy.ts';
export {
  DISPLAY_MODES,
  type DisplayMode,
  HOST_PROFILES,
  type HostProfile,
  PROFILE_IDS,
  type ProfileId,
} from './profiles.ts';
export { type AppProblem, type AppReport, type AppStep, STEP_IDS, type StepId } from './report.ts';
export { cspProblems, domainProblem, readViewResource, unreadable, type ViewResource } from './resource.ts';
export { appQueries } from './steps.ts';
export { chatGptOnlyProblem, linkedUri, linkProblem, toolMetaProblems } from './tool-problems.ts';
export { resultForView } from './view-result.ts';
