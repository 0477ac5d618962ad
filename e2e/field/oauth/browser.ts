/** Follows a sign-in link, and submits oidc-provider's login and consent forms. Resolves with the last page. */
export async function signInAt(link: string): Promise<string> {
  const cookies = new Map<string, string>();
  let [url, body] = [link, undefined as URLSearchParams | undefined];
  for (;;) {
    const headers = { Cookie: [...cookies.values()].join('; '), Accept: 'text/html' };
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const page = await response.text();
    const [, action, prompt] = /<form[^>]* action="(.*?)".*?name="prompt" value="(\w+)"/s.exec(page) ?? [];
    const next = response.headers.get('location') ?? action;
    if (!next) return page;
    url = new URL(next, url).href;
    body = prompt ? new URLSearchParams({ prompt, login: 'ada', password: 'any' }) : undefined;
  }
}
