// Matches fewer names than the masking during recording does, because in a payload `key` and `progressToken` are seldom
// secrets.
const SECRET_ENDING =
  /(secrets?|passw(or)?ds?|passphrase|credentials?|token|authorization|cookies?|(api|app|access|private|secret|auth|license).?keys?|(^|[^a-z])(pass|pwd|jwt|auth)|密码|密钥|令牌)$/i;
/** Environment variables, as `MAPS_KEY` and `DB_PASSWORD_PROD`. */
const SECRET_VARIABLE = /^[A-Z\d_]+_KEY$|^(?:[A-Z\d]+_)*(?:SECRET|PASSWORD)_[A-Z\d_]+$/;
const HARMLESS_ENDING =
  /((progress|page|next|continuation|pagination|max|stop)[-_ ]?token|(primary|foreign|public|sort|cache)_key)$/i;

export const isSecretFieldName = (name: string): boolean =>
  name.length <= 100 && (SECRET_ENDING.test(name) || SECRET_VARIABLE.test(name)) && !HARMLESS_ENDING.test(name);

/** Every string in a list or map of this name is a secret. */
export const isSecretCollectionName = (name: string): boolean =>
  /(secrets?|credentials?|passwords|tokens|cookies|keys)$/i.test(name) && isSecretFieldName(name.replace(/s$/i, ''));

/** JSON Schema keywords whose keys are field names. Their members are schemas, not secret values. */
export const SCHEMA_MAPS = /^(properties|patternProperties|\$defs|definitions)$/;

/** List items that give the name of the next item: a command-line flag, or the name in a header pair. */
export const LABELS_NEXT_ITEM = /^(--?[\w-]+|authorization|(set-)?cookie|x-[\w-]+)$/i;

/** Secrets that are recognized by their format. Every quantifier is bounded, so that no text makes a search slow. */
export const SECRET_FORMATS: Record<string, RegExp> = {
  'private key':
    /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\{1,4}[rn]){0,20})[A-Za-z\d+/](?:[A-Za-z\d+/=\s\\:,]|-(?!-)){20,20000}(?<!\s)/g,
  'bearer token': /(?<=\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,8000}/g,
  'basic credentials': /(?<=\bBasic )(?=[A-Za-z\d+/]{0,80}[\d=])[A-Za-z\d+/]{8,1000}={0,2}/g,
  'token in a URL': /(?<=:\/\/)(?=[\w.~%-]{0,40}\d|[\w.~%-]{20})[\w.~%-]{8,2000}(?=(?::(?:x-oauth-basic)?)?@)/g,
  'password in a URL': /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/"]{1,200}(?=@)/g,
  'key in a URL': /(?<=[?&](?:key|ak|appid|sig|[\w-]{0,20}signature)=)[\w%.~+/=-]{16,2000}/gi,
  'secret argument':
    /(?<=(?:^|\s)--(?:[a-z]{1,20}-)?(?:password|secret|token|api-key) )(?=\S{0,40}\d)[^\s"'-][^\s"']{5,2000}/g,
  'JSON Web Token': /\beyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{0,2000}/g,
  'API key':
    /\b(?:sk-(?=[\w-]{0,60}\d)[\w-]{20,300}|[sr]k_(?:live|test)_\w{16,200}|AIza[\w-]{35}|hf_\w{30,100}|(?<=API [Kk]ey:? )(?=[\w-]{0,40}\d)[\w-]{7,300})/g,
  'webhook secret': /\bwhsec_[A-Za-z\d+/]{20,200}={0,2}/g,
  'cloud access key': /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|LTAI[A-Za-z\d]{12,24}|AKID[A-Za-z\d]{32})\b/g,
  'access token':
    /\b(?:gh[pousr]_\w{30,250}|github_pat_\w{30,250}|glpat-[\w-]{20,100}|xox[a-z]-[\w-]{10,250}|npm_\w{36})/g,
};

/** Grouped by length, because one short hint would slow the search for all the others. */
const HINTS = [
  /secret|pass|credential|token|auth|cookie|bearer |basic |AIza|AKI[AD]|ASIA|LTAI|gh[pousr]_|_pat_|glpat-|npm_|whsec_/i,
  /pwd|key|jwt|:\/\/|eyJ|[sr]k[-_]|hf_|xox/i,
  /密码|密钥|令牌/,
];

/**
 * A quick test for text that may contain a secret or a secret's name. Most text does not match, and skips the slower
 * searches.
 */
export const mayContainSecret = (text: string): boolean => HINTS.some((hint) => hint.test(text));

/** `NAME=value`, `name: value`, `'name': 'value'` and header pairs, coloured or not. It ends where the value starts. */
export const ASSIGNED_NAME =
  /(?<![\w\u4e00-\u9fff-])([\w\u4e00-\u9fff-]{2,60})\\{0,7}["']?(?: {0,8}(?:=>|[:=：]) {0,8}|(?<=authorization'|cookie'|api-key'), )(?:\p{Cc}\[\d\dm)?(b?\\{0,7}["'])?/gu;
