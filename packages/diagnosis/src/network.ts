import { isLoopback } from '@mcp-inspect/protocol/target';
import type { Clues, Diagnosis } from './diagnosis.ts';

const TRUST =
  'Trust the authority that signed it with `--ca FILE`. For a server of your own, `--insecure` skips the check.';
const CERTIFICATE_PROBLEMS: [code: RegExp, problem: string, fix: string][] = [
  [/^CERT_HAS_EXPIRED/, 'has expired', 'Renew it: `--ca` cannot trust an expired one. `--insecure` skips the check.'],
  [/^CERT_NOT_YET_VALID/, 'is not valid yet', "Check this machine's clock. `--insecure` skips the check."],
  [/ALTNAME_INVALID/, 'is for another name', 'Use a name that the certificate lists. `--insecure` skips the check.'],
  [/^DEPTH_ZERO_SELF_SIGNED/, 'is self-signed', 'Trust it with `--ca FILE`, or skip the check with `--insecure`.'],
  [/CERT|^UNABLE_TO_/, 'comes from an authority that this machine does not trust', TRUST],
];

export const hostOf = (url: string | undefined): string =>
  /^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(url ?? '')?.[1] ?? 'the server';

function diagnoseTls({ failure: { code = '', message } }: Clues, host: string): Diagnosis | undefined {
  const failed = { rule: 'tls-failed', step: 'tls' } as const;
  const [, problem, fix] = CERTIFICATE_PROBLEMS.find(([pattern]) => pattern.test(code)) ?? [];
  if (fix) return { ...failed, cause: `The certificate of \`${host}\` ${problem}.`, fix };
  if (/wrong.version.number|packet.length.too.long/i.test(code + message)) {
    return {
      ...failed,
      cause: `\`${host}\` speaks plain HTTP, but the address says https.`,
      fix: 'Use `http://`. Headers then travel unencrypted.',
      remedy: { label: 'Use http://', change: { kind: 'scheme', to: 'http' } },
    };
  }
  if (!/^(EPROTO$|ERR_SSL|ERR_TLS)/.test(code)) return undefined;
  const advice = 'Check that the server offers TLS 1.2 or later, and asks for no client certificate.';
  return { ...failed, cause: `The TLS handshake with \`${host}\` failed.`, fix: advice };
}

function explainNetwork(clues: Clues): Diagnosis {
  const { failure, attempt } = clues;
  const { code = '' } = failure;
  const host = hostOf(attempt.request?.url);
  const hostname = host.replace(/:\d+$/, '');
  if (code === 'EPROXY') {
    const fix = 'Check `HTTPS_PROXY` and `HTTP_PROXY`, or add this host to `NO_PROXY`.';
    return { rule: 'connection-failed', step: 'reach', cause: failure.message, fix };
  }
  if (/^(ENOTFOUND|EAI_)/.test(code)) {
    const cause = `The name \`${hostname}\` could not be looked up.`;
    return { rule: 'dns-failed', step: 'resolve', cause, fix: 'Check its spelling, and your network or VPN.' };
  }
  if (code === 'ECONNREFUSED') {
    const fix = isLoopback(hostname)
      ? 'Start the server, and compare the port with the one that it prints. In a container it must listen on 0.0.0.0, with the port published.'
      : 'Check the port, that the server runs, and that it listens on more than 127.0.0.1.';
    return { rule: 'connection-refused', step: 'reach', cause: `Nothing listens at \`${host}\`.`, fix };
  }
  if (clues.connection.readySeq) {
    const fix = 'The server may have stopped or restarted. See that it runs, then connect again.';
    return { rule: 'connection-failed', step: 'list', cause: failure.message, fix };
  }
  const isUnreachable = /^(ETIMEDOUT|E(HOST|NET)UNREACH)$/.test(code);
  return (
    diagnoseTls(clues, host) ?? {
      rule: 'connection-failed',
      step: attempt.response ? 'negotiate' : 'reach',
      cause: isUnreachable ? `\`${host}\` cannot be reached.` : failure.message,
      fix: isUnreachable
        ? 'Check the address, and any firewall or VPN on the way.'
        : "Read the server's own log. If it never saw a request, check the port, and whether it wants https.",
    }
  );
}

export function diagnoseNetwork(clues: Clues): Diagnosis {
  const diagnosis = explainNetwork(clues);
  const { message } = clues.failure;
  return { ...diagnosis, details: [['System error', diagnosis.cause === message ? undefined : message]] };
}
