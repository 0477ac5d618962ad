import { t } from '@mcp-inspect/i18n/translate';
import { clip, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { memo, type ReactNode } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { useCanSend, useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { ExternalLink } from '../../ui/external-link.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { BinaryCard } from './binary-card.tsx';
import { Card } from './card.tsx';
import { TextCard } from './text-card.tsx';
import { sourceAt, type ValueSource } from './value-source.ts';

export interface BlockProps {
  /** Exact JSON. */
  text: string;
  /** Lets a large value be read from the trace. */
  source?: ValueSource;
}

/** Any JSON value, as a tree. */
export function JsonCard({ label, text, source }: BlockProps & { label: string }) {
  if (typeOf(text) === 'string') return <TextCard label={label} text={JSON.parse(text)} source={source} />;
  return <TextCard label={label} text={text} source={source} format="json" />;
}

/** One item of a `resources/read` result, or an embedded resource. */
export function ResourceContents({ text, source }: BlockProps) {
  const [uri, mimeType, content, blob] = ['uri', 'mimeType', 'text', 'blob'].map((key) => stringAt(text, [key]));
  const details = { uri, mimeType };
  if (blob !== undefined)
    return <BinaryCard type="resource" {...details} base64={blob} source={sourceAt(source, 'blob')} />;
  if (content !== undefined)
    return <TextCard label="resource" {...details} text={content} source={sourceAt(source, 'text')} />;
  return <JsonCard label="resource" text={text} source={source} />;
}

function ResourceLink({ text, uri }: { text: string; uri: string }) {
  const call = useSessionCall();
  const canSend = useCanSend();
  const [name, title, description, mimeType] = ['name', 'title', 'description', 'mimeType'].map((key) =>
    stringAt(text, [key]),
  );
  async function open() {
    if (canSend) await call('request', { method: 'resources/read', params: JSON.stringify({ uri }) });
    showEntry({ kind: 'resources', id: uri, occurrence: 0 });
  }
  const action = (
    <Button variant="quiet" className="text-accent!" onClick={() => attempt(open)}>
      {t('Open')}
    </Button>
  );
  return (
    <Card label={t('resource link')} details={[title ?? name, mimeType]} actions={action}>
      <p className="wire">
        <ExternalLink href={uri} />
      </p>
      {description && <p className="wrap-anywhere text-muted">{description}</p>}
    </Card>
  );
}

function renderMedia({ text, source }: BlockProps, type: string) {
  const data = stringAt(text, ['data']);
  if (data === undefined) return undefined;
  return (
    <BinaryCard type={type} base64={data} mimeType={stringAt(text, ['mimeType'])} source={sourceAt(source, 'data')} />
  );
}

/** Renderers by block type. Each returns undefined if a required member is missing. */
const BLOCKS = new Map<string, (props: BlockProps, type: string) => ReactNode>([
  ['image', renderMedia],
  ['audio', renderMedia],
  [
    'text',
    ({ text, source }) => {
      const content = stringAt(text, ['text']);
      return content === undefined ? undefined : (
        <TextCard label="text" text={content} source={sourceAt(source, 'text')} />
      );
    },
  ],
  [
    'resource',
    ({ text, source }) => {
      const resource = sliceAt(text, ['resource']);
      return resource && <ResourceContents text={resource} source={sourceAt(source, 'resource')} />;
    },
  ],
  [
    'resource_link',
    ({ text }) => {
      const uri = stringAt(text, ['uri']);
      return uri === undefined ? undefined : <ResourceLink text={text} uri={uri} />;
    },
  ],
]);

/** One content block. A block that is malformed or has an unknown type is shown as JSON. */
export const ContentBlock = memo(function ContentBlock(props: BlockProps) {
  const type = stringAt(props.text, ['type']) ?? 'block';
  const annotations = sliceAt(props.text, ['annotations']);
  const rendered = BLOCKS.get(type)?.(props, type);
  if (!rendered) return <JsonCard label={clip(type, 40)} {...props} />;
  return (
    <div>
      {rendered}
      {annotations && annotations !== 'null' && (
        <p className="wire line-clamp-2 px-2.5 text-muted">annotations: {clip(annotations, 500)}</p>
      )}
    </div>
  );
});
