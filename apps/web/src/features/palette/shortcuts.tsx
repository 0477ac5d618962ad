import { t } from '@mcp-inspect/i18n/translate';
import { Dialog } from '../../ui/dialog.tsx';
import { Kbd } from '../../ui/kbd.tsx';
import { COMMAND_KEY } from '../../ui/keys.ts';

interface ShortcutGroup {
  id: string;
  title: string;
  shortcuts: [keys: string[], action: string][];
}

const GROUPS: ShortcutGroup[] = [
  {
    id: 'anywhere',
    title: t('Anywhere'),
    shortcuts: [
      [[`${COMMAND_KEY} K`], t('Open the command palette')],
      [[`${COMMAND_KEY} Enter`], t('Run the form or the saved call. In the composer or a dialog, send or save')],
      [['?'], t('Show this list, outside a text field')],
      [['Esc'], t('Close a dialog or a menu')],
    ],
  },
  {
    id: 'list',
    title: t('In a list or the log'),
    shortcuts: [
      [['↑', '↓'], t('Select the previous or next row')],
      [['Page Up', 'Page Down'], t('Move by a page')],
      [['Home', 'End'], t('Go to the first or last row')],
    ],
  },
  {
    id: 'log',
    title: t('In the log'),
    shortcuts: [
      [['→', '←'], t('Open or close a row')],
      [['Esc'], t('Clear the selection')],
    ],
  },
  {
    id: 'tabs',
    title: t('On the tabs or a divider'),
    shortcuts: [[['←', '→'], t('Change the tab, or resize the panes')]],
  },
];

export function Shortcuts({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t('Keyboard shortcuts')} onClose={onClose}>
      {GROUPS.map(({ id, title, shortcuts }) => (
        <section key={id}>
          <h3 className="caption mb-1">{title}</h3>
          <dl className="space-y-1">
            {shortcuts.map(([keys, action]) => (
              <div key={keys.join()} className="flex items-baseline gap-3">
                <dt className="flex w-40 shrink-0 gap-1">
                  {keys.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
