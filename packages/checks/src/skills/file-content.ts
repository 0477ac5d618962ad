// Compares what `resources/read` gave with a skill's manifest, and finds out why they differ.
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, asString } from '@mcp-inspect/json';
import { quoted } from '../wording.ts';
import { type ManifestFile, type SkillProblem, uriKey } from './skill.ts';

export interface FileContent {
  bytes: Buffer;
  digest: string;
  /** As it was sent. */
  sent: string;
  isText: boolean;
}

// Loaded on first use, because an import would slow the start of every command.
const digestOf = (data: Buffer | string) =>
  `sha256:${process.getBuiltinModule('node:crypto').createHash('sha256').update(data).digest('hex')}`;

export function readContent(result: unknown, uri: string): FileContent | undefined {
  const contents = asArray(asObject(result).contents).map(asObject);
  const { text, blob } = contents.find((each) => uriKey(asString(each.uri) ?? '') === uriKey(uri)) ?? contents[0] ?? {};
  const sent = asString(text) ?? asString(blob);
  if (sent === undefined) return undefined;
  const isText = typeof text === 'string';
  const bytes = Buffer.from(sent, isText ? 'utf8' : 'base64');
  return { bytes, digest: digestOf(bytes), sent, isText };
}

const SAME_BYTES = msg(
  'check.skill.same-bytes-fix',
  'Read the file once, as bytes, and use them for the digest, the size and the reply. In Python, send `path.read_bytes().decode()`: `read_text()` changes line endings.',
);

/** A cause is named only if undoing it gives the manifest's digest. */
function findCause({ sent, isText }: FileContent, digest: string): Translatable | undefined {
  if (!isText)
    return digestOf(sent) === digest
      ? msg('check.skill.cause.base64', 'The digest is that of the Base64 text, not of the bytes.')
      : undefined;
  const bare = sent.replace(/^\uFEFF/, '');
  const lf = bare.replaceAll('\r\n', '\n');
  for (const text of new Set([bare, lf, lf.replaceAll('\n', '\r\n')])) {
    if (digestOf(text) !== digest && digestOf(`\uFEFF${text}`) !== digest) continue;
    return text === bare
      ? msg('check.skill.cause.bom', 'They differ only in a byte order mark (BOM) at the start.')
      : msg('check.skill.cause.line-endings', 'Their line endings differ (CRLF and LF).');
  }
  return [sent.trim(), `${sent}\n`, `${sent}\r\n`].some((text) => digestOf(text) === digest)
    ? msg('check.skill.cause.space', 'They differ only in white space at the start or the end.')
    : undefined;
}

export function contentProblem(content: FileContent, { uri, digest, size }: ManifestFile): SkillProblem | undefined {
  const [rule, file, actual] = ['skill-file-differs', quoted(uri, 160), content.bytes.length];
  const refused = msg('check.skill.refused', 'A host will refuse the file.');
  if (digest !== undefined && digest !== content.digest) {
    const cause = findCause(content, digest);
    const message = msg('check.skill.digest', '{file} does not match its digest in the manifest.', { file });
    const sent = msg(
      'check.skill.sent',
      'The server sent {actual, plural, one {# byte} other {# bytes}} with `{digest}`.',
      {
        actual,
        digest: content.digest,
      },
    );
    const rebuild = msg(
      'check.skill.digest-fix',
      'Compute the SHA-256 from the exact bytes that the server sends. If the file was edited, build the manifest again.',
    );
    return { rule, message: sentences(message, cause ?? sent, refused), fix: cause ? SAME_BYTES : rebuild };
  }
  if (size === undefined || size === actual) return undefined;
  const message = msg('check.skill.size', '{file} has {actual, number} bytes, but the manifest says {size, number}.', {
    file,
    actual,
    size,
  });
  const isLength = size === content.sent.length || size === [...content.sent].length;
  const cause = isLength && msg('check.skill.cause.characters', 'That is the number of characters that were sent.');
  const fix = msg(
    'check.skill.size-fix',
    'Set `size` to the number of bytes: `len(path.read_bytes())` in Python, `Buffer.byteLength(content)` in Node.',
  );
  return { rule, message: sentences(message, cause, refused), fix };
}
