import { startOf } from '@mcp-inspect/json';
import { lazy, Suspense } from 'react';

export interface CodeEditorProps {
  value: string;
  onChange(value: string): void;
  label: string;
  /** A JSON Schema as text, for completion and inline warnings. */
  schema?: string;
  placeholder?: string;
  autoFocus?: boolean;
}

const CodeMirror = lazy(() => import('./code-mirror.tsx'));

/** A JSON editor that grows with its text. It ignores Tab and Ctrl/Cmd+Enter, so the page can handle them. */
export function CodeEditor(props: CodeEditorProps) {
  return (
    <Suspense fallback={<div className="field wire py-1">{startOf(props.value, 5000)}</div>}>
      <CodeMirror {...props} />
    </Suspense>
  );
}
