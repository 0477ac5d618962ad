// One source, compiled against each SDK.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inCache, run } from '../../../scripts/field.mjs';

const COPY = 'org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies';
const SDKS = {
  // This one refuses a client that declares sampling.tools.
  java1: ['-Dsdk=1.1.3', '-Djackson=jackson2'],
  java2: ['-Dsdk=2.2.0', '-Djackson=jackson3'],
};

const cwd = fileURLToPath(new URL('.', import.meta.url));
for (const [name, versions] of Object.entries(SDKS)) {
  const folder = inCache('java', name);
  // Jars of an earlier pin would stay on the class path.
  rmSync(folder, { recursive: true, force: true });
  run('mvn', ['--batch-mode', '--quiet', COPY, ...versions, `-DoutputDirectory=${folder}`], { cwd });
  run('javac', ['-encoding', 'UTF-8', '-cp', `${folder}/*`, '-d', folder, 'Server.java'], { cwd });
}
