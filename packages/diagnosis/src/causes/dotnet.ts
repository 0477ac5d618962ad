import { msg } from '@mcp-inspect/i18n';
import type { Language, ProcessCause } from './known-cause.ts';

const CAUSES: ProcessCause[] = [
  {
    evidence: /You must install (?:or update )?\.NET to run this application|does not support targeting \.NET/,
    isFatal: true,
    cause: msg('diagnosis.dotnet.no-runtime', 'The version of .NET that the server needs was not found.'),
    fix: msg(
      'diagnosis.dotnet.no-runtime-fix',
      'Install the version that its output names. If it is installed, set `DOTNET_ROOT`.',
    ),
  },
  {
    evidence: /Couldn't find a project to run/,
    cause: msg('diagnosis.dotnet.no-project', '`dotnet run` found no project in the working folder.'),
    fix: msg('diagnosis.dotnet.no-project-fix', 'Add `--project` with the full path of the .csproj file.'),
  },
  {
    evidence: /Couldn't find a valid ICU package/,
    isFatal: true,
    cause: msg('diagnosis.dotnet.no-icu', '.NET needs the ICU library, which is not installed.'),
    fix: msg('diagnosis.dotnet.no-icu-fix', 'Install libicu, or set `DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1`.'),
  },
];

export const dotnet: Language = {
  launcher: /^(dotnet|dnx|.+\.(dll|csproj))$/,
  crashes: [
    { error: /^(.+\.cs\(\d+,\d+\): error CS\d+: .*?)(?: \[.*\])?$/, place: /^(.+\.cs)\((\d+),/, isBuild: true },
    { error: /^Unhandled [Ee]xception[.:] (.+)/, fatal: /^Unhandled/ },
  ],
  crashFix: msg(
    'diagnosis.dotnet.crash-fix',
    'In .NET, an exception that nothing catches ends the server. A line with an arrow shows the inner exception.',
  ),
  serveFix: msg(
    'diagnosis.dotnet.serve-fix',
    'Call `AddMcpServer().WithStdioServerTransport()`, and end with `await builder.Build().RunAsync()`.',
  ),
  strayOutputFix: msg(
    'diagnosis.dotnet.stray-fix',
    'Only JSON-RPC may go to stdout. In .NET, use `Console.Error.WriteLine`, and set `LogToStandardErrorThreshold = LogLevel.Trace` in `AddConsole`. `dotnet run` prints there too: build first, and start the .dll.',
  ),
  encodingFix: msg(
    'diagnosis.dotnet.encoding-fix',
    "In .NET, set `Console.OutputEncoding = new UTF8Encoding(false)` at the start. Otherwise Windows uses the console's code page, such as GBK.",
  ),
  causes: CAUSES,
};
