// Modules keep their labels in constants, so all that shows text is loaded after the language is set.
import { chooseLanguage } from './language/choose.ts';

void chooseLanguage(process.argv.slice(2)).then(
  async (argv) => argv && (await import('./run.ts')).runCommandLine(argv),
);
