import { t } from '@mcp-inspect/i18n/translate';
import { compact, describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json';
import { readFrame } from '@mcp-inspect/protocol';
import { Send, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useCanSend, useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { Menu } from '../../ui/menu.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { toComposerText, useComposerText } from './composer-draft.ts';
import { select, setComposing } from './log-state.ts';

const EXAMPLES = {
  'tools/list': undefined,
  'tools/call': '{"name":"","arguments":{}}',
  'resources/read': '{"uri":""}',
  'prompts/get': '{"name":"","arguments":{}}',
  ping: undefined,
};

function checkFrame(text: string): { warning?: string; isJson: boolean } {
  const syntax = findSyntaxProblem(text);
  if (syntax) {
    const warning = t('Not JSON: {problem}. It can still be sent.', { problem: describeSyntaxProblem(syntax) });
    return { warning, isJson: false };
  }
  const problem = readFrame(text).find((message) => message.fault)?.fault;
  return { warning: problem && t('Not JSON-RPC: {problem} It can still be sent.', { problem }), isJson: true };
}

export default function Composer() {
  const call = useSessionCall();
  const canSend = useCanSend();
  const [text = '', setText] = useComposerText();
  const [joinLines, setJoinLines] = useState(true);
  const { warning, isJson } = checkFrame(text);
  const canJoin = isJson && text.includes('\n');

  const send = () =>
    attempt(async () => {
      const { row } = await call('sendText', { text: canJoin && joinLines ? compact(text) : text });
      select(row);
    });
  function sendOnShortcut(event: KeyboardEvent): void {
    if (!isSendKey(event.nativeEvent)) return;
    event.preventDefault();
    event.stopPropagation();
    if (canSend && text) void send();
  }
  const examples = Object.entries(EXAMPLES).map(([method, params]) => ({
    label: method,
    disabled: !canSend,
    run: async () => setText(toComposerText((await call('previewRequest', { method, params })).text)),
  }));

  let hint = t('Type any text, or start from an example. It is sent as one frame.');
  if (!canSend) hint = t('Not connected. Restart the server to send this text.');
  else if (text) hint = warning ?? '';

  return (
    <div className="flex h-full flex-col" onKeyDownCapture={sendOnShortcut}>
      <div className="toolbar pr-1">
        <h3 className="mr-auto font-semibold">{t('Compose')}</h3>
        <Menu label={t('Start from')} items={examples} />
        <Button variant="primary" icon={Send} title="Ctrl+Enter" disabled={!canSend || !text} onClick={send}>
          {t('Send')}
        </Button>
        <IconButton label={t('Close the composer')} icon={X} onClick={() => setComposing(false)} />
      </div>
      <div className="min-h-0 flex-1 overflow-auto p-2">
        <CodeEditor
          value={text}
          onChange={setText}
          label={t('Frame')}
          placeholder='{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
          autoFocus
        />
      </div>
      <div className="flex min-h-7 shrink-0 items-center gap-3 border-t px-3 text-xs text-muted">
        <p className={`mr-auto ${text && warning ? 'text-warn' : ''}`}>{hint}</p>
        {canJoin && (
          <label className="flex shrink-0 items-center gap-1.5" title={t('Over stdio, each line is a separate frame')}>
            <input type="checkbox" checked={joinLines} onChange={(event) => setJoinLines(event.target.checked)} />
            {t('Join into one line')}
          </label>
        )}
      </div>
    </div>
  );
}
