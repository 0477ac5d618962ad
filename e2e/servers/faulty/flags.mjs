// One entry per start-up flag. Each changes the server before it reads its stdin; they apply in the order given.
// A value follows as `--flag VALUE` or `--flag=VALUE`, for the entries that take a second parameter.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connection, fail, HOSTILE_TEXT, reply, writeLine } from './wire.mjs';

const MODERN = '2026-07-28';
const UNKNOWN = '2099-01-01';
const requestedRevision = (params) => params._meta?.['io.modelcontextprotocol/protocolVersion'];
const listing = (name) => ({ name, description: `The tool ${name}.`, inputSchema: { type: 'object', properties: {} } });

const FLAGS = {
  '--logging'(server) {
    server.capabilities.logging = {};
    server.methods['logging/setLevel'] = ({ id }) => reply(id, {});
  },
  '--exit-on-probe'(server) {
    server.methods['server/discover'] = () => {
      server.handle = () => {};
      process.stderr.write('Unexpected first request\n', () => process.exit(1));
    };
  },
  '--silent-on-probe'(server) {
    server.methods['server/discover'] = () => {};
  },
  // As servers on the Python SDK do.
  '--noisy-on-probe'(server) {
    server.methods['server/discover'] = ({ id }) => {
      const errors = Array.from({ length: 120 }, (_, n) => `Kind${n}Request.method\n  input_value='server/discover'\n`);
      const report = `WARNING:root:Failed to validate request: 120 validation errors for ClientRequest\n${errors.join('')}`;
      process.stderr.write(report, () => fail(id, -32602, 'Invalid request parameters'));
    };
  },
  // Speaks 2026-07-28 too, but like the SDK it refuses that once it has seen `initialize`.
  '--dual-era'(server) {
    const { handle } = server;
    server.methods['server/discover'] = ({ id }) => {
      const { capabilities, instructions, info } = server;
      const _meta = { 'io.modelcontextprotocol/serverInfo': info };
      reply(id, { supportedVersions: [MODERN], capabilities, instructions, _meta });
    };
    server.handle = (request) => {
      if (requestedRevision(request.params) === undefined) return handle(request);
      if (connection.era === 'legacy') return fail(request.id, -32600, 'This connection opened with initialize');
      connection.era = 'modern';
      handle(request);
    };
  },
  '--slow-start': (_server, ms) => sleep(Number(ms)),
  '--never-answer'(server) {
    server.handle = () => {};
  },
  // Refuses both openings with -32022, offering only 2099-01-01.
  '--unknown-revision'(server) {
    server.handle = ({ id, params }) => {
      const requested = requestedRevision(params) ?? params.protocolVersion;
      fail(id, -32022, 'Unsupported protocol version', { supported: [UNKNOWN], requested });
    };
  },
  // Answers `initialize` with this revision, whatever was offered.
  '--revision'(server, revision) {
    server.revision = () => revision;
  },
  '--exit-at-start': (_server, code) =>
    new Promise(() => process.stderr.write('fatal: cannot start\n', () => process.exit(Number(code)))),

  '--banner': () => writeLine('Starting…'),
  '--no-version'(server) {
    delete server.info.version;
  },
  '--root-ref-output'(server) {
    const outputSchema = { $ref: '#/$defs/Report', $defs: { Report: { type: 'object' } } };
    server.tools.push({ ...listing('root_ref_output'), outputSchema });
  },
  // Lists its tools this many at a time.
  '--page-size'(server, size) {
    server.methods['tools/list'] = ({ id, params }) => {
      const start = Number(params.cursor ?? 0);
      const end = start + Number(size);
      const nextCursor = end < server.tools.length ? String(end) : undefined;
      reply(id, { tools: server.tools.slice(start, end), nextCursor });
    };
  },
  '--cursor-loop'(server) {
    server.methods['tools/list'] = ({ id, params }) =>
      reply(id, { tools: [listing(params.cursor ? 'second_page' : 'first_page')], nextCursor: 'again' });
  },
  // Declares resources and has one, but lacks `resources/templates/list`.
  '--no-templates'(server) {
    const uri = 'faulty://note';
    server.capabilities.resources = {};
    server.methods['resources/list'] = ({ id }) => reply(id, { resources: [{ uri, name: 'note' }] });
    server.methods['resources/read'] = ({ id }) => reply(id, { contents: [{ uri, text: 'a note' }] });
  },
  '--hostile-catalog'(server) {
    Object.assign(server.info, { name: HOSTILE_TEXT, websiteUrl: 'javascript:window.injected=1' });
    server.instructions = HOSTILE_TEXT;
    const properties = { [HOSTILE_TEXT]: { type: 'string', description: HOSTILE_TEXT } };
    server.tools.unshift({
      name: HOSTILE_TEXT,
      description: HOSTILE_TEXT,
      inputSchema: { type: 'object', properties },
    });
  },

  // Keeps running for two minutes, whether or not its stdin closes.
  '--linger': () => void setTimeout(() => {}, 120_000),
  '--ignore-sigterm': () => void process.on('SIGTERM', () => {}),
  // Appends "<pid> <parent pid>" at each start.
  '--pid-file': (_server, path) => appendFileSync(path, `${process.pid} ${process.ppid}\n`),
};

/** Arguments that name no flag are left for the `environment` tool to report. */
export const activeFlags = (argv) =>
  argv.flatMap((argument, index) => {
    const [name, ...value] = argument.split('=');
    if (!Object.hasOwn(FLAGS, name)) return [];
    return (server) => FLAGS[name](server, value.length > 0 ? value.join('=') : argv[index + 1]);
  });
