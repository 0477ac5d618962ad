/** A root must be a file: URI, so a full path is converted to such a URI. Anything else is sent as typed. */
export function rootUri(typed: string): string {
  const text = typed.trim().replace(/^"(.*)"$/, '$1');
  const isWindowsPath = /^([a-z]:[\\/]|\\\\)/i.test(text);
  if (!isWindowsPath && !text.startsWith('/')) return text;
  const path = encodeURI(isWindowsPath ? text.replaceAll('\\', '/') : text).replace(/[?#]/g, encodeURIComponent);
  if (!isWindowsPath) return `file://${path}`;
  return path.startsWith('//') ? `file:${path}` : `file:///${path}`;
}
