import { compact } from '@mcp-inspect/json/format';
import { describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json/syntax';
import { readFrame } from '@mcp-inspect/protocol/message';
import { Send, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useCanSend, useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { Menu } from '../../ui/menu.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { toDraft, useComposerText } from './composer-draft.ts';
import { select, setComposing } from './log-state.ts';

const EXAMPLES = {
  'tools/list': undefined,
  'tools/call': '{"name":"","arguments":{}}',
  'resources/read': '{"uri":""}',
  'prompts/get': '{"name":"","arguments":{}}',
  ping: undefined,
};

function findFault(text: string): { message?: string; isJson: boolean } {
  const problem = findSyntaxProblem(text);
  if (problem) return { message: `Not JSON: ${describeSyntaxProblem(problem)}`, isJson: false };
  const fault = readFrame(text).find((message) => message.fault)?.fault;
  return { message: fault && `Not JSON-RPC: ${fault}`, isJson: true };
}

export default function Composer() {
  const call = useSessionCall();
  const canSend = useCanSend();
  const [text = '', setText] = useComposerText();
  const [joinLines, setJoinLines] = useState(true);
  const fault = findFault(text);
  const canJoin = fault.isJson && text.includes('\n');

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
    run: async () => setText(toDraft((await call('previewRequest', { method, params })).text)),
  }));

  let hint = 'Type any text, or start from an example. It is sent as one frame.';
  if (!canSend) hint = 'Not connected. Restart the server to send; the text is kept.';
  else if (text) hint = fault.message ? `${fault.message}. It can still be sent.` : '';

  return (
    <div className="flex h-full flex-col" onKeyDownCapture={sendOnShortcut}>
      <div className="toolbar pr-1">
        <h3 className="mr-auto font-semibold">Compose</h3>
        <Menu label="Start from" items={examples} />
        <Button variant="primary" icon={Send} title="Ctrl+Enter" disabled={!canSend || !text} onClick={send}>
          Send
        </Button>
        <IconButton label="Close the composer" icon={X} onClick={() => setComposing(false)} />
      </div>
      <div className="min-h-0 flex-1 overflow-auto p-2">
        <CodeEditor
          value={text}
          onChange={setText}
          label="Frame"
          placeholder='{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
          autoFocus
        />
      </div>
      <div className="flex min-h-7 shrink-0 items-center gap-3 border-t px-3 text-xs text-muted">
        <p className={`mr-auto ${text && fault.message ? 'text-warn' : ''}`}>{hint}</p>
        {canJoin && (
          <label className="flex shrink-0 items-center gap-1.5" title="Over stdio, a line break ends the frame">
            <input type="checkbox" checked={joinLines} onChange={(event) => setJoinLines(event.target.checked)} />
            Join into one line
          </label>
        )}
      </div>
    </div>
  );
}
