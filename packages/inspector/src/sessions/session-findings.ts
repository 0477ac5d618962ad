import { Findings } from '@mcp-inspect/checks/findings';
import { asArray } from '@mcp-inspect/json/plain';
import type { SessionState } from '../contract.ts';
import type { HostedSession } from './hosted-session.ts';

const MUTED_DRAFT = 'muted-rules';
const mutedInPage = ({ drafts }: HostedSession) => asArray(drafts.all()[MUTED_DRAFT]).map(String);

/** The findings of each session, whatever its kind. */
export class SessionFindings {
  /** In every session of this run. */
  mutedByFlag: string[] = [];
  private readonly bySession = new WeakMap<HostedSession, Findings>();

  constructor(private readonly changed: () => void) {}

  watch(session: HostedSession): void {
    const muted = [...this.mutedByFlag, ...mutedInPage(session)];
    const findings = new Findings(session.view.conversation, { deep: true, muted });
    findings.onChange = this.changed;
    this.bySession.set(session, findings);
  }

  of(session: HostedSession): Findings {
    return this.bySession.get(session) as Findings;
  }

  withSummary = (session: HostedSession): SessionState => ({
    ...session.state(),
    findings: this.of(session).summary(),
  });

  mute(session: HostedSession, rule: string, muted: boolean): void {
    const others = mutedInPage(session).filter((each) => each !== rule);
    session.drafts.set(MUTED_DRAFT, muted ? [...others, rule] : others);
    this.of(session).mute(rule, muted);
  }
}
