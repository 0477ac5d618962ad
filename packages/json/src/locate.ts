// Converts between paths and offsets in text that is being edited, and so may not be valid JSON.
import { findNodeAtLocation, getLocation, parseTree } from 'jsonc-parser';
import type { JsonPath } from './path.ts';

/** At a key, the path is that of the object around it. */
export function pathAtOffset(text: string, offset: number): { path: JsonPath; atKey: boolean } {
  const { path, isAtPropertyKey } = getLocation(text, offset);
  return { path: isAtPropertyKey ? path.slice(0, -1) : path, atKey: isAtPropertyKey };
}

/** Finds a value's text. For an object or array it gives the opening bracket; for a missing value, its parent's. */
export function rangeFinder(text: string): (path: JsonPath) => { from: number; to: number } {
  const tree = parseTree(text);
  return function rangeOf(path): { from: number; to: number } {
    const node = tree && findNodeAtLocation(tree, [...path]);
    if (!node) return path.length === 0 ? { from: 0, to: 0 } : rangeOf(path.slice(0, -1));
    return { from: node.offset, to: node.offset + (node.children ? 1 : node.length) };
  };
}
