// Names and addresses whose form the specification prescribes.
import { msg } from '@mcp-inspect/i18n';
import { asArray, asObject, isObject, type JsonPath } from '@mcp-inspect/json';
import { LISTS, listKindOf, MODERN_REVISION } from '@mcp-inspect/protocol';
import { inEntry, inMessage, revisionOf } from '../locations.ts';
import { answersBadCursor } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const META_KEYS_SINCE = '2025-06-18';
const LABEL = '[a-z]([a-z\\d-]*[a-z\\d])?';
const META_KEY = new RegExp(`^(${LABEL}(\\.${LABEL})*/)?([a-z\\d]([\\w.-]*[a-z\\d])?)?$`, 'i');
const MAX_KEY_LENGTH = 256;
/** ChatGPT asks for keys with a second slash, such as `openai/toolInvocation/invoking`. */
const HOST_KEYS = /^openai\//;
const EXPRESSION = /\{([^{}]+)\}/g;
const VARIABLE = /^(\w|%[\da-f]{2})(\.?(\w|%[\da-f]{2}))*(:[1-9]\d{0,3}|\*)?$/i;

const invalidMetaKey: Rule = {
  id: 'invalid-meta-key',
  severity: 'warning',
  summary: msg(
    'check.invalid-meta-key.summary',
    'A key in `_meta` does not have the form that the specification requires.',
  ),
  source: spec('General fields: _meta', 'basic#meta', MODERN_REVISION),
  watch: ({ conversation, report }) => ({
    serverMessage(placement, frame) {
      const { text, result, params, fault } = placement.message;
      if (fault || !text.includes('_meta') || answersBadCursor(placement)) return;
      if ((revisionOf(conversation, placement) ?? '') < META_KEYS_SINCE) return;
      const checkOwner = (owner: unknown, path: JsonPath) => {
        for (const key of Object.keys(asObject(asObject(owner)._meta))) {
          if (META_KEY.test(key.slice(0, MAX_KEY_LENGTH)) || HOST_KEYS.test(key)) continue;
          const isSdkDefault = key === '_fastmcp';
          report({
            ...inMessage(placement, frame, [...path, '_meta', key]),
            ...(isSdkDefault && { group: 'fastmcp', severity: 'hint' }),
            message: msg('check.invalid-meta-key.message', 'The key {key} in `_meta` is not valid.', {
              key: quoted(key),
            }),
            fix: isSdkDefault
              ? msg(
                  'check.invalid-meta-key.fastmcp-fix',
                  'fastmcp 2.x adds this key by default. A newer version does not.',
                )
              : msg(
                  'check.invalid-meta-key.fix',
                  'Write it as `com.example/name`. The name starts and ends with an ASCII letter or digit, and may have - _ and . between them.',
                ),
          });
        }
      };
      if (!isObject(result)) return checkOwner(params, ['params']);
      checkOwner(result, ['result']);
      const kind = listKindOf(placement.request?.message.method);
      for (const member of kind ? [LISTS[kind].key] : ['content', 'contents'])
        for (const [index, item] of asArray(result[member]).entries()) checkOwner(item, ['result', member, index]);
    },
  }),
};

const invalidUriTemplate: Rule = {
  id: 'invalid-uri-template',
  severity: 'error',
  summary: msg('check.invalid-uri-template.summary', "A resource template's `uriTemplate` does not follow RFC 6570."),
  source: spec('Resources: Resource Templates', 'server/resources#resource-templates'),
  review({ conversation, report }) {
    for (const entry of conversation.catalog.entries('templates')) {
      const location = inEntry('templates', entry, ['uriTemplate']);
      const template = quoted(entry.id);
      if (/[{}]/.test(entry.id.replace(EXPRESSION, ''))) {
        report({
          ...location,
          message: msg(
            'check.invalid-uri-template.braces',
            'The template {template} has a brace with no partner, or braces with no name between them.',
            { template },
          ),
          fix: msg('check.invalid-uri-template.braces-fix', 'Write each variable as in `{example}`.', {
            example: 'notes://{id}',
          }),
        });
      }
      for (const [, expression = ''] of entry.id.matchAll(EXPRESSION)) {
        const names = expression.replace(/^[+#./;?&]/, '').split(',');
        const name = names.find((each) => !VARIABLE.test(each));
        if (name === undefined) continue;
        // The SDKs accept some names that the RFC does not allow.
        report({
          ...location,
          group: 'variable',
          severity: 'warning',
          message: msg(
            'check.invalid-uri-template.variable',
            'The template {template} has the variable {name}, which RFC 6570 does not allow.',
            { template, name: quoted(name) },
          ),
          fix: msg('check.invalid-uri-template.variable-fix', 'Use only ASCII letters, digits and _ in the name.'),
        });
      }
    }
  },
};

export const formatRules = [invalidMetaKey, invalidUriTemplate];
