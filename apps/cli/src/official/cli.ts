import type { Session } from '@mcp-inspect/client';
import { compact, indent, objectText, sliceAt } from '@mcp-inspect/json';
import type { Observer } from '@mcp-inspect/trace';
import { asCommandError, EXIT } from '../exit.ts';
import { withSession } from '../headless/headless.ts';
import { printJson, printStderr } from '../output/terminal.ts';
import { errorOfFailure, OfficialError } from './errors.ts';
import { parseOfficial } from './flags.ts';
import { prepareMethod } from './methods.ts';

/** The official Inspector declares neither sampling nor elicitation, which changes the tools that some servers list. */
const CAPABILITIES = '{"roots":{"listChanged":true}}';
const NO_LIMIT_MS = 2 ** 31 - 1;

async function connect(session: Session, limit: string | undefined): Promise<void> {
  const { target } = session;
  if (limit) session.target = { ...target, timeoutMs: Math.min(Number(limit), NO_LIMIT_MS) || NO_LIMIT_MS };
  const failure = await session.connect();
  if (failure) throw errorOfFailure(failure, true);
  session.target = target;
}

async function run(argv: string[]): Promise<void> {
  const { words, headlessOptions, options } = parseOfficial(argv);
  const runMethod = prepareMethod(options);
  const reportEvent: Observer = (event) => {
    if (event.type === 'stderr' && !event.probe && !options.quiet) printStderr(event.text);
  };
  const checks = options.strict ? 'all' : 'none';
  await withSession(
    words,
    { ...headlessOptions, capabilities: CAPABILITIES, reportEvent, checks },
    async ({ client, findings }) => {
      await connect(client, options.connectTimeout);
      const result = await runMethod(client);
      printJson(options.format === 'json' ? objectText({ result: compact(result) }) : indent(result));
      if (sliceAt(result, ['isError']) === 'true') {
        throw new OfficialError('tool_is_error', `Tool '${options.toolName}' returned isError:true.`, EXIT.answer);
      }
      if (options.strict) await (await import('./strict.ts')).requirePortableTools(findings);
      return EXIT.ok;
    },
  );
}

/** `--cli`: the result goes to stdout, and an error to stderr as one line of JSON. */
export async function runOfficialCli(argv: string[]): Promise<void> {
  try {
    await run(argv);
  } catch (thrown) {
    const error = asCommandError(thrown);
    if (!error) throw thrown;
    const { code = 'error', status } = error instanceof OfficialError ? error : {};
    printStderr(JSON.stringify({ error: { code, message: (thrown as Error).message, status } }));
    process.exitCode = error.exitCode;
  }
}
