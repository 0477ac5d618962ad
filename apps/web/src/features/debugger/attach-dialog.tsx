import { t } from '@mcp-inspect/i18n/translate';
import type { Debugger } from '@mcp-inspect/trace';
import { CopyButton } from '../../ui/copy.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Prose } from '../../ui/prose.tsx';
import { Card } from '../result/card.tsx';

const HOST = '127.0.0.1';
const USUAL_PORTS = { node: 9229, python: 5678 };

function launchConfiguration(runtime: Debugger['runtime'], port: number): string {
  const how =
    runtime === 'node' ? { type: 'node', address: HOST, port } : { type: 'debugpy', connect: { host: HOST, port } };
  return JSON.stringify({ name: 'Attach to the MCP server', request: 'attach', ...how }, null, 2);
}

const Step = ({ text }: { text: string }) => (
  <p>
    <Prose text={text} />
  </p>
);

export function AttachDialog({ found, onClose }: { found: Debugger; onClose(): void }) {
  const { runtime, port = USUAL_PORTS[runtime] } = found;
  const configuration = launchConfiguration(runtime, port);
  return (
    <Dialog title={t('Attach a debugger')} onClose={onClose}>
      {found.port === undefined && (
        <Notice tone="warn" title={t('The port {port} is a guess', { port: String(port) })}>
          {t('It is the usual one. The server did not name a port on 127.0.0.1, so check its command or its code.')}
        </Notice>
      )}
      <Card label="VS Code" details={['.vscode/launch.json']} actions={<CopyButton text={configuration} />}>
        <Step text={t('Add this to `configurations`, set a breakpoint in your tool, and press F5.')} />
        <pre className="wire rounded-md bg-panel p-2">{configuration}</pre>
      </Card>
      {runtime === 'node' && (
        <Card label="Chrome" actions={<CopyButton text="chrome://inspect" label={t('Copy chrome://inspect')} />}>
          <Step
            text={t('Open `chrome://inspect`, add `{address}` under Configure, and click inspect under the server.', {
              address: `${HOST}:${port}`,
            })}
          />
        </Card>
      )}
      <div className="space-y-1 text-muted">
        <Step text={t('Then run the tool here. A restart starts a new process, so attach again after it.')} />
        {runtime === 'python' && (
          <Step
            text={t(
              'pdb cannot work over stdio: it needs stdin and stdout, which carry the protocol. Under debugpy, `breakpoint()` stops in your editor.',
            )}
          />
        )}
      </div>
    </Dialog>
  );
}
