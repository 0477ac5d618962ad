import { msg } from '@mcp-inspect/i18n';
import { asObject } from '@mcp-inspect/json';
import type { Source } from '../finding.ts';
import { eachTool, subschemasOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';
import { descriptionRule, readOnlyRule, snakeCase } from './shared.ts';

const REQUIRED_HINTS = ['readOnlyHint', 'destructiveHint', 'openWorldHint'];
const PROMOTIONAL = /(?:^|_)(pick_me|best|official)(?:_|$)/;
/** By the end of a parameter's name, so that `password_length` is not taken for a password. */
const RESTRICTED_INPUTS = {
  secret: /(^|_)(password|passwd|api_?key|access_token|client_secret|otp|mfa_code)$/,
  card: /(^|_)(card_number|credit_card|cvv|cvc)$/,
  identity: /(^|_)(ssn|social_security_number|passport_number|national_id)$/,
  chat: /(^|_)(chat|conversation)_(history|transcript|log)$/,
  location: /(^|_)(gps|gps_coordinates|(user|home)_(address|latitude|longitude|coordinates))$/,
};

const guidelines: Source = {
  title: msg(
    'check.source.openai-guidelines',
    "OpenAI's app submission guidelines, an undated copy read in December 2026",
  ),
  url: 'https://developers.openai.com/apps-sdk/app-submission-guidelines',
};
const submissionSkill: Source = {
  title: msg('check.source.openai-skill', "OpenAI's skill for submitting an app, read in December 2026"),
  url: 'https://github.com/openai/plugins/blob/40aff3040bb2aa2ce00a68a148c3642bf494d15f/plugins/openai-developers/skills/chatgpt-app-submission/SKILL.md',
};

const hints: Rule = {
  id: 'openai-hints',
  severity: 'error',
  summary: msg(
    'check.openai-hints.summary',
    'A tool does not set all of `readOnlyHint`, `destructiveHint` and `openWorldHint`.',
  ),
  source: submissionSkill,
  review: eachTool(({ label, value, report }) => {
    const missing = REQUIRED_HINTS.filter((hint) => typeof asObject(value.annotations)[hint] !== 'boolean');
    if (missing.length === 0) return;
    report(value.annotations ? ['annotations'] : [], {
      group: missing.join(),
      message: msg(
        'check.openai-hints.message',
        "The tool {tool} does not set {hints} to true or false, which OpenAI's directory requires.",
        { tool: label, hints: missing.map((hint) => `\`${hint}\``).join(', ') },
      ),
      fix: msg(
        'check.openai-hints.fix',
        "Set `readOnlyHint`, `destructiveHint` and `openWorldHint` in the tool's `annotations`, also where the default would be right.",
      ),
    });
  }),
};

const promotionalName: Rule = {
  id: 'openai-promotional-name',
  severity: 'warning',
  summary: msg('check.openai-promotional-name.summary', "A tool's name holds `best`, `official` or `pick_me`."),
  source: guidelines,
  review: eachTool(({ id, label, report }) => {
    const word = PROMOTIONAL.exec(snakeCase(id))?.[1];
    if (!word) return;
    report(['name'], {
      message: msg(
        'check.openai-promotional-name.message',
        "The name of the tool {tool} holds {word}, which OpenAI's reviewers may take as promotion. This is a guess.",
        { tool: label, word: quoted(word) },
      ),
      fix: msg('check.openai-promotional-name.fix', 'Name only the action and its object, as in `get_order_status`.'),
    });
  }),
};

const restrictedInput: Rule = {
  id: 'openai-restricted-input',
  severity: 'warning',
  summary: msg(
    'check.openai-restricted-input.summary',
    "A parameter's name suggests a secret, card data, a government id, the chat's history or the user's exact location.",
  ),
  source: guidelines,
  review: eachTool(({ label, input, report }) => {
    for (const { schema, path } of subschemasOf(input))
      for (const name of Object.keys(asObject(schema.properties))) {
        const kind = Object.entries(RESTRICTED_INPUTS).find(([, pattern]) => pattern.test(snakeCase(name)))?.[0];
        if (!kind) continue;
        report(['inputSchema', ...path, 'properties', name], {
          group: kind,
          message: msg(
            'check.openai-restricted-input.message',
            "The parameter {name} of the tool {tool} seems to ask for {kind, select, secret {a password or key} card {payment card data} identity {a government id} chat {the history of the chat} other {the exact location of the user}}, which OpenAI's directory does not allow. This is a guess from its name.",
            { name: quoted(name), tool: label, kind },
          ),
          fix: msg(
            'check.openai-restricted-input.fix',
            'Ask only for what the task needs. To learn who the user is, use OAuth.',
          ),
        });
      }
  }),
};

const outputSchema: Rule = {
  id: 'openai-output-schema',
  severity: 'hint',
  summary: msg('check.openai-output-schema.summary', 'A tool has no `outputSchema`.'),
  source: submissionSkill,
  review: eachTool(({ label, value, report }) => {
    if (value.outputSchema) return;
    report([], {
      message: msg(
        'check.openai-output-schema.message',
        'The tool {tool} has no `outputSchema`. OpenAI recommends one, but does not require it.',
        { tool: label },
      ),
      fix: msg(
        'check.openai-output-schema.fix',
        'Declare an `outputSchema`, and return `structuredContent` that fits it.',
      ),
    });
  }),
};

export const openaiDirectory = {
  rules: [
    hints,
    descriptionRule('openai-description', guidelines),
    readOnlyRule('openai-read-only', guidelines),
    promotionalName,
    restrictedInput,
    outputSchema,
  ],
  notCheckable: msg(
    'check.directory.openai.not-checkable',
    "OpenAI's reviewers also check what this cannot: that hints and descriptions are true, your reason for each hint, that no description steers the model, that inputs and results hold only what is needed, what the app sells, and your privacy policy and test account.",
  ),
};
