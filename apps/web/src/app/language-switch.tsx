import { LANGUAGES, type Language } from '@mcp-inspect/i18n/languages';
import { currentLanguage, t } from '@mcp-inspect/i18n/translate';
import { Languages } from 'lucide-react';
import { useBackend } from '../data/backend.ts';
import { switchLanguage } from '../data/language.ts';
import { Menu } from '../ui/menu.tsx';

export function LanguageSwitch() {
  // The switch reloads the page, which would not come back while mcp-inspect is gone.
  const disabled = useBackend(({ socketStatus }) => socketStatus === 'lost');
  const items = (Object.keys(LANGUAGES) as Language[]).map((language) => {
    const isInUse = language === currentLanguage();
    return {
      label: LANGUAGES[language],
      hint: isInUse ? t('in use') : undefined,
      disabled,
      run: () => isInUse || switchLanguage(language),
    };
  });
  return <Menu label={t('Language')} icon={Languages} iconOnly items={items} />;
}
