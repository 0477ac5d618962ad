import { t } from '@mcp-inspect/i18n/translate';
import type { RequestDraft, RequestPreview } from '@mcp-inspect/inspector/contract';
import { MASK } from '@mcp-inspect/protocol';
import { Copy } from 'lucide-react';
import { useBackend } from '../../data/backend.ts';
import { useCanSend, useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { copyText } from '../../ui/copy.tsx';
import { Menu } from '../../ui/menu.tsx';
import { toast } from '../../ui/toasts.tsx';
import { asCommand, asCurl, offlineFrame } from './copy-as.ts';

export function CopyMenu({ request }: { request?: RequestDraft }) {
  const session = useSessionId();
  const call = useSessionCall();
  const canSend = useCanSend();
  const hasTarget = useSessionValue(({ target }) => target !== undefined);
  const overHttp = useSessionValue(({ overview }) => overview.transport === 'http');
  const ca = useSessionValue(({ target }) => (target && 'url' in target ? target.ca : undefined));
  const insecure = useSessionValue(({ target }) => target && 'url' in target && target.insecure);
  const platform = useBackend(({ app }) => app?.platform) ?? '';

  const item = (
    label: string,
    available: boolean | undefined,
    write: (request: RequestDraft, preview: RequestPreview) => string | undefined,
  ) => ({
    label,
    disabled: !request || !available,
    async run() {
      if (!request) return;
      let text: string | undefined;
      await copyText(async () => {
        text = write(request, canSend ? await call('previewRequest', request) : { text: offlineFrame(request) });
        if (text === undefined) throw new Error(t('This request cannot be copied in this format.'));
        return text;
      });
      toast(text?.includes(MASK) ? t('Copied. Replace {mask} with your secrets.', { mask: MASK }) : t('Copied'));
    },
  });

  const items = [
    item(t('As an mcp-inspect command'), hasTarget, (draft) => {
      const target = useBackend.getState().app?.sessions.find(({ id }) => id === session)?.target;
      return target && asCommand(draft, target, platform);
    }),
    {
      ...item(
        t('As curl'),
        overHttp && canSend,
        (_, { text, http }) => http && asCurl(text, { ...http, ca, insecure }, platform),
      ),
      hint: overHttp ? undefined : t('Streamable HTTP only'),
    },
    item(t('As JSON-RPC'), true, (_, { text }) => text),
  ];
  return <Menu label={t('Copy')} icon={Copy} items={items} />;
}
