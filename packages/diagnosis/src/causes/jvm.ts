import { msg } from '@mcp-inspect/i18n';
import type { Language, ProcessCause } from './known-cause.ts';

/** Class file version 61 is Java 17. */
const javaVersionOf = (classVersion: string | undefined) => Number(classVersion) - 44;

const CAUSES: ProcessCause[] = [
  {
    evidence:
      /class file version (\d+)\.\d+\), this version of the Java Runtime only recognizes class file versions up to (\d+)/,
    cause: ({ groups: [needed, used] }) =>
      msg('diagnosis.jvm.too-old', 'The server needs Java {needed} or later, but was started with Java {used}.', {
        needed: javaVersionOf(needed),
        used: javaVersionOf(used),
      }),
    fix: msg('diagnosis.jvm.too-old-fix', 'Give the full path of a newer `java`, or set `JAVA_HOME`.'),
    source: 'https://github.com/arjunkmrm/mcp-minecraft/issues/1',
  },
  {
    evidence: /no main manifest attribute, in (.+)|(.+\.jar)中没有主清单属性/,
    cause: ({ groups: [jar = ''] }) => msg('diagnosis.jvm.no-main', '`{jar}` does not name a main class.', { jar }),
    fix: msg(
      'diagnosis.jvm.no-main-fix',
      "Build a jar that can be run, with Maven's Shade plugin, Gradle's Shadow plugin or Spring Boot's `repackage`.",
    ),
  },
  {
    evidence: /Unable to access jarfile (.+)/,
    cause: ({ groups: [jar = ''] }) => msg('diagnosis.jvm.no-jar', 'Java cannot open `{jar}`.', { jar }),
    fix: msg('diagnosis.jvm.no-jar-fix', 'Build the jar first, and give its full path.'),
  },
  {
    evidence: /(?:NoClassDefFoundError|ClassNotFoundException): ([\w./$]+)$/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.jvm.no-class', 'Java cannot find the class `{name}`.', { name: name.replaceAll('/', '.') }),
    fix: msg(
      'diagnosis.jvm.no-class-fix',
      'Check its name and the class path. `java -jar` needs a jar that contains its dependencies, such as the Shade plugin builds.',
    ),
  },
  {
    evidence: /java\.lang\.NoSuch(?:Method|Field)Error/,
    fix: msg(
      'diagnosis.jvm.versions-fix',
      'Two libraries probably need different versions of a third. Look for it with `mvn dependency:tree` or `gradle dependencies`.',
    ),
  },
  {
    evidence: /requires a project to execute but there is no POM|No plugin found for prefix '/,
    isFatal: true,
    fix: msg(
      'diagnosis.jvm.no-pom-fix',
      "Check that Maven runs in the server's project: set `--cwd`, or add `-f path/to/pom.xml`.",
    ),
  },
];

export const jvm: Language = {
  launcher: /^(javaw?|mvnw?|gradlew?|jbang|.+\.jar)$/,
  crashes: [
    {
      error: /^(?:\[ERROR\] )?(?!\[(?:WARNING|INFO)\])(.+\.java:\[?\d+(?:,\d+\]|: error:) .*)/,
      place: /([^\s\]]+\.java):\[?(\d+)/,
      isBuild: true,
    },
    {
      // The last "Caused by" is the root of the error.
      error:
        /^(?:Exception in thread "[^"]*" |Caused by: )?((?:[a-z]\w*\.){2,}[\w$]*(?:Exception|Error)\b.*|(?<=" )\S.*)/,
      fatal: /^Exception in thread "main"|Application run failed|BUILD FAIL/,
    },
  ],
  crashFix: msg(
    'diagnosis.jvm.crash-fix',
    'In a Java stack trace, the last `Caused by` is the first thing that went wrong.',
  ),
  serveFix: msg(
    'diagnosis.jvm.serve-fix',
    'Build the server on a `StdioServerTransportProvider`, and keep `main` from ending. With Spring AI, set `spring.ai.mcp.server.stdio=true`. Gradle passes stdin on only with `standardInput = System.in`.',
  ),
  strayOutputFix: msg(
    'diagnosis.jvm.stray-fix',
    "Only JSON-RPC may go to stdout. In Java, use `System.err.println`, and set the logger's console target to `System.err`. With Spring Boot, also set `spring.main.banner-mode=off`. Maven and Gradle print there too: add `-q`, or start the built jar.",
  ),
  encodingFix: msg(
    'diagnosis.jvm.encoding-fix',
    "Start Java with `-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8`, and pass `StandardCharsets.UTF_8` wherever text becomes bytes. Otherwise Java may use the system's encoding, such as GBK.",
  ),
  causes: CAUSES,
};
