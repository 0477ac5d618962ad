import { type DisplayMode, HOST_PROFILES, PROFILE_IDS, type ProfileId } from '@mcp-inspect/apps';
import { t } from '@mcp-inspect/i18n/translate';
import { useSessionId } from '../../data/session.ts';
import { type ViewSettings, viewSettings } from './view-settings.ts';

const WIDTHS = [320, 390, 494, 649, 720, 768, 1024];
const LOCALES = ['en-US', 'zh-CN', 'zh-TW', 'ja-JP', 'ko-KR', 'de-DE', 'es-ES', 'fr-FR', 'pt-BR', 'ar-EG'];
const MODE_LABELS: Record<DisplayMode, string> = {
  inline: t('Inline'),
  fullscreen: t('Fullscreen'),
  pip: t('Picture in picture'),
};

export function profileLabel(id: ProfileId): string {
  const { host } = HOST_PROFILES[id];
  return host ? t('{host}, as reported', { host }) : t('Specification');
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, label: string][];
  onChange(value: string): void;
}

function Choice({ label, value, options, onChange }: ChoiceProps) {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      className="field-sizing-content h-7 cursor-pointer rounded-md bg-panel px-1 text-xs hover:bg-hover"
      onChange={({ target }) => onChange(target.value)}
    >
      <optgroup label={label}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

interface ViewControlsProps {
  displayMode: DisplayMode;
  modes: DisplayMode[];
  onDisplayMode(mode: DisplayMode): void;
}

export function ViewControls({ displayMode, modes, onDisplayMode }: ViewControlsProps) {
  const session = useSessionId();
  const { profile, theme, locale = navigator.language, width } = viewSettings.useValue((all) => all);
  const set = (change: Partial<ViewSettings>) => viewSettings.set(session, change);
  const hostWidth = HOST_PROFILES[profile].width;
  const pixels = (count: number) => t('{count} px', { count: String(count) });
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-center">
      <Choice
        label={t('Host')}
        value={profile}
        options={PROFILE_IDS.map((id) => [id, profileLabel(id)])}
        onChange={(id) => set({ profile: id as ProfileId, width: undefined })}
      />
      <Choice
        label={t('Theme of the view')}
        value={theme ?? ''}
        options={[
          ['', t('Page theme')],
          ['light', t('Light')],
          ['dark', t('Dark')],
        ]}
        onChange={(value) => set({ theme: (value || undefined) as ViewSettings['theme'] })}
      />
      <Choice
        label={t('Locale')}
        value={locale}
        options={[...new Set([navigator.language, locale, ...LOCALES])].map((each) => [each, each])}
        onChange={(value) => set({ locale: value })}
      />
      {displayMode === 'inline' && (
        <Choice
          label={t('Width')}
          value={String(width ?? hostWidth ?? 0)}
          options={[['0', t('Fit')], ...WIDTHS.map((each): [string, string] => [String(each), pixels(each)])]}
          onChange={(value) => set({ width: Number(value) })}
        />
      )}
      <Choice
        label={t('Display mode')}
        value={displayMode}
        options={modes.map((mode) => [mode, MODE_LABELS[mode]])}
        onChange={(mode) => onDisplayMode(mode as DisplayMode)}
      />
    </div>
  );
}
