import { type DisplayMode, HOST_PROFILES, PROFILE_IDS, type ProfileId } from '@mcp-inspect/apps';
import { t } from '@mcp-inspect/i18n/translate';
import {
  AppWindow,
  ChevronDown,
  Languages,
  type LucideIcon,
  Maximize2,
  Moon,
  MoveHorizontal,
  Sun,
  SunMoon,
} from 'lucide-react';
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
  icon: LucideIcon;
  value: string;
  options: [value: string, label: string][];
  /** The classes of the chosen option's text. By default a narrow pane shows only the icon. */
  textClass?: string;
  onChange(value: string): void;
}

/** A native list behind an icon, so that five of them fit on one line. */
function Choice({ label, icon: Icon, value, options, textClass = '@max-lg:hidden', onChange }: ChoiceProps) {
  const text = options.find(([each]) => each === value)?.[1] ?? '';
  return (
    <div className="relative flex h-7 items-center gap-1 rounded-md px-1 text-xs whitespace-nowrap outline-accent first:min-w-0 hover:bg-hover has-focus-visible:outline-2">
      <Icon size={14} className="shrink-0 text-muted" aria-hidden />
      <span aria-hidden className={textClass}>
        {text}
      </span>
      <ChevronDown size={10} className="-ml-0.5 shrink-0 text-muted" aria-hidden />
      <select
        aria-label={label}
        title={t('{label}: {value}', { label, value: text })}
        value={value}
        className="absolute inset-0 size-full cursor-pointer bg-surface opacity-0"
        onChange={({ target }) => onChange(target.value)}
      >
        <optgroup label={label}>
          {options.map(([each, name]) => (
            <option key={each} value={each}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
    </div>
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
    <div className="flex min-w-0 flex-1 items-center">
      <Choice
        label={t('Host')}
        icon={AppWindow}
        textClass="truncate font-medium"
        value={profile}
        options={PROFILE_IDS.map((id) => [id, profileLabel(id)])}
        onChange={(id) => set({ profile: id as ProfileId, width: undefined })}
      />
      <Choice
        label={t('Theme of the view')}
        icon={theme ? { light: Sun, dark: Moon }[theme] : SunMoon}
        textClass="hidden"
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
        icon={Languages}
        value={locale}
        options={[...new Set([navigator.language, locale, ...LOCALES])].map((each) => [each, each])}
        onChange={(value) => set({ locale: value })}
      />
      {displayMode === 'inline' && (
        <Choice
          label={t('Width')}
          icon={MoveHorizontal}
          value={String(width ?? hostWidth ?? 0)}
          options={[['0', t('Fit')], ...WIDTHS.map((each): [string, string] => [String(each), pixels(each)])]}
          onChange={(value) => set({ width: Number(value) })}
        />
      )}
      <Choice
        label={t('Display mode')}
        icon={Maximize2}
        textClass="@max-xl:hidden"
        value={displayMode}
        options={modes.map((mode) => [mode, MODE_LABELS[mode]])}
        onChange={(mode) => onDisplayMode(mode as DisplayMode)}
      />
    </div>
  );
}
