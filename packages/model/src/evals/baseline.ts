import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, parsePlain } from '@mcp-inspect/json';
import { type BaselineCase, REPORT_VERSION } from './report.ts';

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

/** Reads the output of `eval --json`. `path` names it in messages. */
export function readBaseline(text: string, path: string): BaselineCase[] {
  const { version, cases } = asObject(parsePlain(text));
  if (typeof version === 'number' && version > REPORT_VERSION && Array.isArray(cases))
    throw new UserError(
      msg(
        'eval.newer-baseline',
        '{path} has format version {version}, and this mcp-inspect reads {supported}. Update mcp-inspect.',
        { path, version, supported: REPORT_VERSION },
      ),
    );
  const notReport = new UserError(
    msg('eval.not-a-report', '{path} is not the report of an eval. Save one with: eval --json > FILE', { path }),
  );
  if (asArray(cases).length === 0) throw notReport;
  return asArray(cases).map((each) => {
    const { name, passed, failed, model, reworded, digest } = asObject(each);
    if (typeof name !== 'string' || !isCount(passed) || !isCount(failed)) throw notReport;
    return { name, passed, failed, model: asString(model), reworded: reworded === true, digest: asString(digest) };
  });
}
