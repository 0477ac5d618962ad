// A skill's entry, as `skills/list` and `skills/get` give it, and the URIs of its files.
import type { Translatable } from '@mcp-inspect/i18n';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  type JsonPath,
  type PlainObject,
  percentDecoded,
} from '@mcp-inspect/json';
import type { Severity } from '../finding.ts';

export const SKILL_MD = 'SKILL.md';
export const DIRECTORY_READ = 'resources/directory/read';
export const SKILL_LIMITS = { files: 512, bytes: 16_777_216, name: 64, description: 1024, compatibility: 500 };

export interface ManifestFile {
  uri: string;
  /** Absent unless it is well formed. */
  digest?: string;
  size?: number;
}

export interface Skill {
  uri: string;
  /** The URI of its folder, with no slash at the end. */
  root: string;
  /** The entry's exact JSON. */
  text: string;
  frontmatter: PlainObject;
  isDynamic: boolean;
  /** By `uriKey`. SKILL.md comes first, and is here even if the manifest leaves it out. */
  files: Map<string, ManifestFile>;
}

/** A fault, for the rule with this id. */
export interface SkillProblem {
  rule: string;
  message: Translatable;
  fix: Translatable;
  /** If it is not the rule's. */
  severity?: Severity;
  /** From the entry, or from the result that has the fault. */
  path?: JsonPath;
}

/** The same for URIs that differ only in percent-encoding. */
export const uriKey = (uri: string): string =>
  uri.includes('%') ? uri.replace(/[^/]+/g, (segment) => percentDecoded(segment).replaceAll('/', '%2F')) : uri;

/** A file's path in a skill's folder. Undefined if it is not in the folder. */
export function pathInSkill(root: string, uri: string): string | undefined {
  const [folder, file] = [`${uriKey(root)}/`, uriKey(uri)];
  const path = file.slice(folder.length);
  const isInside = file.startsWith(folder) && path.split(/[/\\]|%2F/).every((part) => !['', '.', '..'].includes(part));
  return isInside ? path : undefined;
}

export function readManifestFile(value: unknown): ManifestFile {
  const { uri, digest, size } = asObject(value);
  return {
    uri: asString(uri) ?? '',
    digest: /^sha256:[\da-f]{64}$/.exec(asString(digest) ?? '')?.[0],
    size: Number.isSafeInteger(size) && Number(size) >= 0 ? asNumber(size) : undefined,
  };
}

export function readSkill(value: PlainObject, text: string): Skill {
  const uri = asString(value.uri) ?? '';
  const listed = asArray(value.resources).map(readManifestFile);
  const files = new Map<string, ManifestFile>(uri ? [[uriKey(uri), { uri }]] : []);
  for (const file of listed) if (file.uri) files.set(uriKey(file.uri), file);
  const root = uri.slice(0, Math.max(0, uri.lastIndexOf('/')));
  return { uri, root, text, frontmatter: asObject(value.frontmatter), isDynamic: value.resources === 'dynamic', files };
}

export const totalSize = (files: Iterable<{ size?: number }>): number =>
  [...files].reduce((sum, { size = 0 }) => sum + size, 0);
