import { withoutMargin } from '@mcp-inspect/calls/margin';
import { useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { SourceDialog } from './source-dialog.tsx';

export function EditDialog({ was, onClose }: { was: string; onClose(): void }) {
  const call = useSessionCall();
  const [source, setSource] = useState(() => withoutMargin(was));
  return (
    <SourceDialog
      title="Edit saved call"
      wide
      note="${name} is a captured value, ${env:NAME} a variable of the environment, and $${ a literal ${."
      save={() => call('replaceCall', { was, source })}
      onClose={onClose}
    >
      <CodeEditor label="The call as JSON" autoFocus value={source} onChange={setSource} />
    </SourceDialog>
  );
}
