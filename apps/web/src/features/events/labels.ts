import { t } from '@mcp-inspect/i18n/translate';
import type { DeliveryMode } from '@mcp-inspect/protocol';

export const MODE_LABELS: Record<DeliveryMode, string> = { poll: t('Poll'), push: t('Push'), webhook: t('Webhook') };
