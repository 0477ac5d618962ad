import { msg } from '@mcp-inspect/i18n';
import { asObject, stringAt } from '@mcp-inspect/json';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol';
import { HOST_LIMITS, limitsExceededBy, limitsRefusing, sourceOf, withHostEffects } from '../host-limits.ts';
import { eachTool, inEntry } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

/** Users choose a server's name in their host, and usually shorten a long one. */
const LONGEST_LIKELY_SERVER_NAME = 20;

const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'warning',
  summary: msg('check.duplicate-name.summary', 'Two tools or prompts share a name, or two resources an address.'),
  source: spec('Tools: Tool Names', 'server/tools#tool-names'),
  review({ conversation: { catalog }, report }) {
    for (const kind of LIST_KINDS) {
      // A list with a repeated cursor repeats its entries. `cursor-loop` reports that.
      if (catalog.lists[kind]?.repeatedCursor !== undefined) continue;
      const seen = new Set<string>();
      for (const entry of catalog.entries(kind)) {
        if (entry.id && seen.has(entry.id)) {
          const message = msg(
            'check.duplicate-name.message',
            '{method} has {name} more than once. Only one of them can be used.',
            { method: LISTS[kind].method, name: quoted(entry.id) },
          );
          report({
            ...inEntry(kind, entry, [LISTS[kind].identifier]),
            message: kind === 'tools' ? withHostEffects(message, HOST_LIMITS.duplicateTool).message : message,
            group: kind,
            fix: msg('check.duplicate-name.fix', 'Rename one, or register it only once.'),
          });
        }
        seen.add(entry.id);
      }
    }
  },
};

const toolName: Rule = {
  id: 'tool-name',
  severity: 'warning',
  summary: msg('check.tool-name.summary', "A tool's name has characters that a model API refuses, or is too long."),
  source: sourceOf([...HOST_LIMITS.toolName, ...HOST_LIMITS.serverAndToolNameLength]),
  review(context) {
    const server = stringAt(context.conversation.connection.server.info, ['name']) ?? '';
    const serverLength = context.serverName?.length ?? Math.min(server.length, LONGEST_LIKELY_SERVER_NAME);
    eachTool(({ id, label, value, report }) => {
      if (typeof value.name !== 'string') return;
      const refusingHosts = limitsRefusing(HOST_LIMITS.toolName, id);
      if (refusingHosts.length > 0) {
        report(['name'], {
          ...withHostEffects(
            msg('check.tool-name.characters', 'The tool {tool} has a name that model APIs refuse.', { tool: label }),
            refusingHosts,
          ),
          group: 'characters',
          fix: msg(
            'check.tool-name.characters-fix',
            'Start with a letter, and use only ASCII letters, digits, _ and -. Put the display name in `title`.',
          ),
        });
      }
      const exceededByNameAlone = limitsExceededBy(HOST_LIMITS.toolNameLength, id.length);
      const hosts =
        exceededByNameAlone.length > 0
          ? exceededByNameAlone
          : limitsExceededBy(HOST_LIMITS.serverAndToolNameLength, serverLength + id.length);
      if (hosts.length === 0) return;
      const problem =
        exceededByNameAlone.length > 0
          ? msg('check.tool-name.length', 'The tool {tool} has a name of {length} characters.', {
              tool: label,
              length: id.length,
            })
          : msg(
              'check.tool-name.length-with-server',
              'The tool {tool} has a name of {length} characters, or {total} with a server name of {serverLength} characters.',
              { tool: label, length: id.length, total: serverLength + id.length, serverLength },
            );
      report(['name'], {
        ...withHostEffects(problem, hosts),
        group: 'length',
        fix: msg(
          'check.tool-name.length-fix',
          "Shorten it. Hosts put the server's name in front, so keep the two together under 58 characters.",
        ),
      });
    })(context);
  },
};

const propertyName: Rule = {
  id: 'property-name',
  severity: 'warning',
  summary: msg(
    'check.property-name.summary',
    "A parameter's name has characters that a model API refuses, or is too long.",
  ),
  source: sourceOf(HOST_LIMITS.propertyName),
  review: eachTool(({ label, input, report }) => {
    for (const name of Object.keys(asObject(input.properties))) {
      const hosts = limitsRefusing(HOST_LIMITS.propertyName, name);
      if (hosts.length === 0) continue;
      report(['inputSchema', 'properties', name], {
        ...withHostEffects(
          msg('check.property-name.message', 'The tool {tool} has the parameter {name}.', {
            tool: label,
            name: quoted(name),
          }),
          hosts,
        ),
        fix: msg(
          'check.property-name.fix',
          'Give it a plain ASCII name, and put the current name in its `title` or `description`.',
        ),
      });
    }
  }),
};

const promptName: Rule = {
  id: 'prompt-name',
  severity: 'hint',
  summary: msg('check.prompt-name.summary', "A prompt's name has a space, so a host cannot run it as a slash command."),
  source: sourceOf(HOST_LIMITS.promptName),
  review({ conversation, report }) {
    for (const entry of conversation.catalog.entries('prompts')) {
      const hosts = limitsRefusing(HOST_LIMITS.promptName, entry.id);
      if (hosts.length === 0) continue;
      const problem = msg('check.prompt-name.message', 'The prompt {name} has a space in its name.', {
        name: quoted(entry.id),
      });
      report({
        ...inEntry('prompts', entry, ['name']),
        ...withHostEffects(problem, hosts),
        fix: msg('check.prompt-name.fix', 'Use _ or - instead of the space.'),
      });
    }
  },
};

export const nameRules = [duplicateName, toolName, propertyName, promptName];
