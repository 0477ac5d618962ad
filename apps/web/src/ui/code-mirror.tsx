import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, Compartment } from '@codemirror/state';
import { EditorView, keymap, placeholder as placeholderText } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { CodeEditorProps } from './code-editor.tsx';
import { completionAndLinting } from './editor-assistance.ts';

const colour = (token: string) => `var(--color-${token})`;

const BASE_EXTENSIONS = [
  json(),
  history(),
  closeBrackets(),
  bracketMatching(),
  indentOnInput(),
  EditorView.lineWrapping,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, class: 'text-json-key' },
      { tag: tags.string, class: 'text-json-string' },
      { tag: tags.number, class: 'text-json-number' },
      { tag: [tags.bool, tags.null], class: 'text-json-literal' },
    ]),
  ),
  EditorView.theme({
    '&': { fontSize: '0.75rem', maxHeight: '60vh' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.25rem', overflow: 'auto' },
    '.cm-content': { padding: '3px 0', caretColor: colour('ink'), outline: 'none' },
    '.cm-line': { padding: '0 8px' },
    '.cm-placeholder': { color: colour('muted') },
    '.cm-tooltip': { background: colour('surface'), border: `1px solid ${colour('edge')}`, borderRadius: '6px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: colour('accent-soft'), color: colour('ink') },
    '.cm-completionDetail': { color: colour('muted'), fontStyle: 'normal' },
  }),
];

const fromProps = Annotation.define<true>();
const settings = new Compartment();

export default function CodeMirror({ value, onChange, label, schema, placeholder, autoFocus }: CodeEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const emitChange = useEffectEvent(onChange);
  const create = useEffectEvent(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromProps))) emitChange(state.doc.toString());
    });
    const extensions = [BASE_EXTENSIONS, settings.of([]), listener];
    const view = new EditorView({ doc: value, parent: parent.current ?? undefined, extensions });
    if (autoFocus) view.focus();
    return view;
  });

  useLayoutEffect(() => {
    const view = create();
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    const hint = placeholder ? placeholderText(placeholder) : [];
    editor.current?.dispatch({ effects: settings.reconfigure([attributes, hint, completionAndLinting(schema)]) });
  }, [label, placeholder, schema]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value }, annotations: fromProps.of(true) });
  }, [value]);

  return <div ref={parent} className="field p-0 -outline-offset-1 outline-accent focus-within:outline-2" />;
}
