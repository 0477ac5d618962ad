import { msg, sentences } from '@mcp-inspect/i18n';
import { failureText, isLoopback } from '@mcp-inspect/protocol';
import { listDetails } from './details.ts';
import type { Cause, Diagnosis, Evidence } from './diagnosis.ts';

/** If `cause` is absent, the failure's own message is shown as the cause. */
type NetworkDiagnosis = Omit<Diagnosis, 'cause'> & Partial<Pick<Diagnosis, 'cause'>>;

const INSECURE_FLAG_FIX = msg(
  'diagnosis.certificate.insecure',
  'For a server of your own, `--insecure` skips the check.',
);

export const hostOf = (url: string | undefined): string =>
  /^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(url ?? '')?.[1] ?? '?';

function explainCertificate(code: string, host: string): Cause | undefined {
  if (code.startsWith('CERT_HAS_EXPIRED')) {
    return {
      cause: msg('diagnosis.certificate.expired', 'The certificate of `{host}` has expired.', { host }),
      fix: msg('diagnosis.certificate.expired-fix', 'Renew it. `--ca` does not work with an expired certificate.'),
    };
  }
  if (code.startsWith('CERT_NOT_YET_VALID')) {
    return {
      cause: msg('diagnosis.certificate.early', 'The certificate of `{host}` is not valid yet.', { host }),
      fix: msg('diagnosis.certificate.early-fix', "Check this machine's clock."),
    };
  }
  if (code.includes('ALTNAME_INVALID')) {
    return {
      cause: msg('diagnosis.certificate.other-name', 'The certificate of `{host}` is for another name.', { host }),
      fix: msg('diagnosis.certificate.other-name-fix', 'Use a name that the certificate lists.'),
    };
  }
  if (code.startsWith('DEPTH_ZERO_SELF_SIGNED')) {
    return {
      cause: msg('diagnosis.certificate.self-signed', 'The certificate of `{host}` is self-signed.', { host }),
      fix: msg('diagnosis.certificate.self-signed-fix', 'Trust it with `--ca FILE`.'),
    };
  }
  if (!/CERT|^UNABLE_TO_/.test(code)) return undefined;
  return {
    cause: msg(
      'diagnosis.certificate.untrusted',
      'The certificate of `{host}` comes from an authority that this machine does not trust.',
      { host },
    ),
    fix: msg('diagnosis.certificate.untrusted-fix', 'Trust the authority that signed it with `--ca FILE`.'),
  };
}

function explainTls({ failure: { code = '', message } }: Evidence, host: string): Cause | undefined {
  const certificate = explainCertificate(code, host);
  if (certificate) return { ...certificate, fix: sentences(certificate.fix, INSECURE_FLAG_FIX) };
  // This text comes from OpenSSL. If the code is EPROTO, the text appears only in the error message.
  if (/wrong.version.number|packet.length.too.long/i.test(code + message)) {
    return {
      cause: msg('diagnosis.plain-http', '`{host}` uses plain HTTP, but the address starts with https.', { host }),
      fix: msg('diagnosis.plain-http.fix', 'Use `http://`. Headers are then sent unencrypted.'),
      remedy: { label: msg('remedy.http', 'Use http://'), change: { kind: 'scheme', to: 'http' } },
    };
  }
  if (!/^(EPROTO$|ERR_SSL|ERR_TLS)/.test(code)) return undefined;
  return {
    cause: msg('diagnosis.tls', 'The TLS handshake with `{host}` failed.', { host }),
    fix: msg(
      'diagnosis.tls.fix',
      'Check that the server supports TLS 1.2 or later, and does not need a client certificate.',
    ),
  };
}

function explainNetwork(evidence: Evidence): NetworkDiagnosis {
  const { failure, attempt, connection } = evidence;
  const { code = '' } = failure;
  const host = hostOf(attempt.request?.url);
  const hostname = host.replace(/:\d+$/, '');
  if (code === 'EPROXY') {
    const fix = msg('diagnosis.proxy.fix', 'Check `HTTPS_PROXY` and `HTTP_PROXY`, or add this host to `NO_PROXY`.');
    return { rule: 'connection-failed', step: 'reach', fix };
  }
  if (/^(ENOTFOUND|EAI_)/.test(code)) {
    const cause = msg('diagnosis.dns', 'The name `{hostname}` could not be looked up.', { hostname });
    const fix = msg('diagnosis.dns.fix', 'Check its spelling, and your network or VPN.');
    return { rule: 'dns-failed', step: 'resolve', cause, fix };
  }
  if (code === 'ECONNREFUSED') {
    const cause = msg('diagnosis.not-listening', 'Nothing listens at `{host}`.', { host });
    const fix = isLoopback(hostname)
      ? msg(
          'diagnosis.not-listening.local-fix',
          'Start the server, and check that it prints the same port. In a container, it must listen on 0.0.0.0 and the port must be published.',
        )
      : msg(
          'diagnosis.not-listening.remote-fix',
          'Check the port. Check that the server is running, and that it does not listen only on 127.0.0.1.',
        );
    return { rule: 'connection-refused', step: 'reach', cause, fix };
  }
  if (connection.readySeq) {
    const fix = msg(
      'diagnosis.lost.fix',
      'The server may have stopped or restarted. Check that it is running, then connect again.',
    );
    return { rule: 'connection-failed', step: 'list', fix };
  }
  const tls = explainTls(evidence, host);
  if (tls) return { rule: 'tls-failed', step: 'tls', ...tls };
  const failed = { rule: 'connection-failed', step: attempt.response ? 'negotiate' : 'reach' } as const;
  if (/^(ETIMEDOUT|E(HOST|NET)UNREACH)$/.test(code)) {
    const cause = msg('diagnosis.unreachable', '`{host}` cannot be reached.', { host });
    return { ...failed, cause, fix: msg('diagnosis.unreachable.fix', 'Check the address, and any firewall or VPN.') };
  }
  const fix = msg(
    'diagnosis.network.fix',
    "Read the server's own log. If it shows no request, check the port, and whether the server needs https.",
  );
  return { ...failed, fix };
}

export function diagnoseNetwork(evidence: Evidence): Diagnosis {
  const { cause, ...diagnosis } = explainNetwork(evidence);
  const systemError = failureText(evidence.failure);
  const details = listDetails([msg('diagnosis.detail.system-error', 'System error'), cause && systemError]);
  return { ...diagnosis, cause: cause ?? systemError, details };
}
