import { t, translate } from '@mcp-inspect/i18n/translate';
import type { GivenView } from '@mcp-inspect/inspector/contract';
import type { ReactNode } from 'react';
import { useQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Disclosure } from './disclosure.tsx';
import { ModelText } from './model-text.tsx';

interface GivenProps {
  given: GivenView;
  /** A call's id, or a turn's id and the position of its attachment. */
  source: { id: number; attachment?: number };
}

function GivenText({ given: { preview, length, omitted }, source }: GivenProps) {
  const { data, error } = useQuery('chatGiven', preview.length < length ? source : undefined);
  return (
    <>
      {omitted.map((note) => (
        <Notice key={translate(note)}>{translate(note)}</Notice>
      ))}
      {error && <Notice tone="bad" title={error} />}
      <ModelText text={data ?? preview} whenEmpty={t('The model was given no text.')} />
    </>
  );
}

/** What the model was given of a result or an attachment. */
export function Given({
  given,
  source,
  ...rest
}: GivenProps & { label: ReactNode; isOpenByDefault?: boolean; className?: string }) {
  const { length, images, omitted } = given;
  const aside = (
    <>
      <span>{t('{length, plural, one {# character} other {# characters}}', { length })}</span>
      {images > 0 && <span>{t('{images, plural, one {# image} other {# images}}', { images })}</span>}
      {omitted.length > 0 && <Badge>{t('a part is left out')}</Badge>}
    </>
  );
  return (
    <Disclosure {...rest} aside={aside}>
      <GivenText given={given} source={source} />
    </Disclosure>
  );
}
