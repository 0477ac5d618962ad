export const TOKEN_KEY = 'mcp-inspect.token';

/** Moves a token from the address bar into localStorage, and returns the stored token. */
export function takeToken(): string | null {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get('token');
  if (given) {
    localStorage.setItem(TOKEN_KEY, given);
    fragment.delete('token');
    history.replaceState(null, '', fragment.size > 0 ? `#${fragment}` : location.pathname);
  }
  return localStorage.getItem(TOKEN_KEY);
}

/** Accepts a whole link, or only its token. */
export function storePastedToken(pasted: string): void {
  const text = pasted.trim();
  localStorage.setItem(TOKEN_KEY, new URLSearchParams(text.slice(text.indexOf('#') + 1)).get('token') ?? text);
}
