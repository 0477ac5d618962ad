import { isSecretName, MASK } from '@mcp-inspect/protocol';

const ALSO_SECRET = /^(code|code_verifier|state|client_assertion|jwt)$/;
const NOT_SECRET = /^(\w*token_type|token_endpoint\w*|authorization_signed_response_alg|id_token_\w+)$/;
const JSON_MEMBER = /("([\w-]+)"\s*:\s*")((?:[^"\\]|\\.)*)/g;
const FORM_FIELD = /((?:^|[?&#])([\w-]+)=)([^&#\s]*)/g;
const BARE_TOKEN = /^"?[\w.~+/-]{16,}=*"?\s*$/;

/** Masks the secrets in an OAuth URL, form or JSON text, leaving all else as it was. Each is added to `found`. */
export function maskOAuth(text: string, found: Set<string>): string {
  if (BARE_TOKEN.test(text)) return MASK;
  const mask = (whole: string, before: string, name: string, value: string) => {
    if (!value || NOT_SECRET.test(name) || !(isSecretName(name) || ALSO_SECRET.test(name))) return whole;
    found.add(value);
    return before + MASK;
  };
  return text.replace(JSON_MEMBER, mask).replace(FORM_FIELD, mask);
}
