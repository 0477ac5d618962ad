import { createServer } from 'node:http';
import { installed } from '../../support/field.ts';
import { folderWith } from '../../support/folders.ts';
import { listening } from '../../support/mock-http.ts';
import { inRepo } from '../../support/paths.ts';
import { startProcess, whenReady } from '../../support/process.ts';

const [CERTIFICATE, KEY] = ['self-signed', 'key'].map((name) => inRepo(`e2e/fixtures/certificates/${name}.pem`));

/** nginx cannot choose a port itself. */
export async function freePort(): Promise<number> {
  const { port, stop } = await listening(createServer());
  await stop();
  return port;
}

export interface Site {
  /** The inside of the `server` block. */
  server: string;
  /** What goes before it, such as an `upstream` block. */
  http?: string;
  tls?: boolean;
}

/** nginx on a free loopback port. With `tls`, `flags` trusts its certificate. */
export async function startNginx({ server, http = '', tls }: Site) {
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const listen = `listen 127.0.0.1:${port}${tls ? ` ssl; ssl_certificate "${CERTIFICATE}"; ssl_certificate_key "${KEY}"` : ''};`;
  // With no master process `user` changes nothing, but this build's default group may not exist.
  const cwd = folderWith({
    'nginx.conf': `user root root; daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
      http { access_log off; root .; ${temporary.join(' ')} ${http} server { ${listen} ${server} } }`,
  });
  const running = startProcess([installed('nginx/sbin/nginx'), '-e', 'stderr', '-p', cwd, '-c', 'nginx.conf']);
  await whenReady(running, 'stderr', /RLIMIT_NOFILE/);
  const flags = tls ? ['--ca', CERTIFICATE] : [];
  return { ...running, origin: `http${tls ? 's' : ''}://127.0.0.1:${port}`, flags };
}
