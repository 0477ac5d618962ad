import { t } from '@mcp-inspect/i18n/translate';
import type { FrameSource } from '@mcp-inspect/inspector/contract';
import type { ReactNode } from 'react';
import { create } from 'zustand';

const STORAGE_KEY = 'editor';

const byPath = (scheme: string) => (path: string, line: number) => {
  const names = path.split(/[\\/]/).filter(Boolean);
  return `${scheme}://file/${names.map((name) => (/^[a-z]:$/i.test(name) ? name : encodeURIComponent(name))).join('/')}:${line}`;
};
const byQuery = (scheme: string) => (path: string, line: number) =>
  `${scheme}://open?file=${encodeURIComponent(path)}&line=${line}`;

const EDITORS = {
  'VS Code': byPath('vscode'),
  Cursor: byPath('cursor'),
  Zed: byPath('zed'),
  PyCharm: byQuery('pycharm'),
  'IntelliJ IDEA': byQuery('idea'),
};
type Editor = keyof typeof EDITORS;
const NAMES = Object.keys(EDITORS) as Editor[];

const useEditor = create<Editor>(() => NAMES.find((name) => name === localStorage.getItem(STORAGE_KEY)) ?? 'VS Code');

export function EditorLink({ source, children }: { source: FrameSource; children: ReactNode }) {
  const editor = useEditor();
  return (
    <a
      href={EDITORS[editor](source.path, source.line)}
      title={t('Open {path} in {editor}', { path: source.path, editor })}
      className="link underline-offset-4"
    >
      {children}
    </a>
  );
}

export function EditorPicker() {
  function choose(editor: Editor): void {
    localStorage.setItem(STORAGE_KEY, editor);
    useEditor.setState(editor, true);
  }
  return (
    <select
      aria-label={t('The editor that links open')}
      title={t('The editor that links open')}
      value={useEditor()}
      onChange={({ target }) => choose(target.value as Editor)}
      className="field-sizing-content shrink-0 rounded bg-panel text-xs text-muted"
    >
      {NAMES.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
