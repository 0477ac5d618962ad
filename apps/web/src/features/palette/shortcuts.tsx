import { Dialog } from '../../ui/dialog.tsx';
import { Kbd } from '../../ui/kbd.tsx';
import { COMMAND_KEY } from '../../ui/keys.ts';

const SHORTCUTS: Record<string, [keys: string[], does: string][]> = {
  Anywhere: [
    [[`${COMMAND_KEY} K`], 'Open the command palette'],
    [[`${COMMAND_KEY} Enter`], 'Run the form or the saved call; in the composer or a dialog, send or save'],
    [['?'], 'Show this list, outside a text field'],
    [['Esc'], 'Close a dialog or a menu'],
  ],
  'In a list or the log': [
    [['↑', '↓'], 'Select the previous or next row'],
    [['Page Up', 'Page Down'], 'Move by a page'],
    [['Home', 'End'], 'Go to the first or last row'],
  ],
  'In the log': [
    [['→', '←'], 'Open or close a row'],
    [['Esc'], 'Clear the selection'],
  ],
  'On the tabs or a divider': [[['←', '→'], 'Change the tab, or resize the panes']],
};

export function Shortcuts({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place}>
          <h3 className="caption mb-1">{place}</h3>
          <dl className="space-y-1">
            {shortcuts.map(([keys, does]) => (
              <div key={does} className="flex items-baseline gap-3">
                <dt className="flex w-40 shrink-0 gap-1">
                  {keys.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
