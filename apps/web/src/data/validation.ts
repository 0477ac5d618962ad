// A schema's pattern can backtrack for ever, so values are checked in a worker that is ended at a deadline.
import { errorText } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { unchecked, type Violation } from '@mcp-inspect/schema';

const DEADLINE_MS = 2000;
/** Big results get one more millisecond for this many characters. */
const CHARACTERS_PER_MS = 2000;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function nextMessage<Data>(from: Worker, deadline?: number): Promise<Data> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<Data>((resolve, reject) => {
    from.onmessage = ({ data }) => resolve(data);
    from.onerror = () => reject(new Error(t('The validator did not load.')));
    const late = new Error(t('It took too long. A pattern in the schema may backtrack without end.'));
    if (deadline !== undefined) timer = setTimeout(reject, deadline, late);
  }).finally(() => clearTimeout(timer));
}

async function check(schemaText: string, valueText: string): Promise<Violation[]> {
  try {
    if (!worker) {
      worker = new Worker(new URL('./validation.worker.ts', import.meta.url), { type: 'module' });
      await nextMessage(worker);
    }
    worker.postMessage([schemaText, valueText]);
    return await nextMessage<Violation[]>(worker, DEADLINE_MS + valueText.length / CHARACTERS_PER_MS);
  } catch (error) {
    worker?.terminate();
    worker = undefined;
    return unchecked(errorText(error));
  }
}

/** Checks run one at a time. One that is no longer wanted when its turn comes gives undefined. */
export function validateSafely(schemaText: string, valueText: string, isWanted: () => boolean) {
  const result = queue.then(() => (isWanted() ? check(schemaText, valueText) : undefined));
  queue = result;
  return result;
}
