import { endpointOf } from '@mcp-inspect/model';
import type { Inspector } from '../inspector.ts';
import { flag, optionalText, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { modelChoice, modelEndpoint } from './model-inputs.ts';
import { acceptKey } from './model-keys.ts';
import { checkChoice } from './models.ts';

const waitingQuestion = { session: text, question: wholeNumber };

export const modelOperations = {
  chooseModel: operation({ choice: modelChoice, isDefault: flag }, ({ models }: Inspector, { choice, isDefault }) =>
    models.choose(choice, isDefault),
  ),
  recentModels: operation({}, ({ models }: Inspector) => models.recent()),
  modelKeyStatus: operation({ endpoint: modelEndpoint }, ({ models }: Inspector, { endpoint }) =>
    models.keys.status(endpointOf(endpoint)),
  ),
  setModelKey: operation(
    { endpoint: modelEndpoint, key: text, shouldStore: flag },
    ({ models }: Inspector, { endpoint, key, shouldStore }) => {
      checkChoice(endpoint);
      models.keys.set(endpointOf(endpoint), key, shouldStore);
      models.changed();
    },
  ),
  forgetModelKey: operation({ endpoint: modelEndpoint }, ({ models }: Inspector, { endpoint }) => {
    models.keys.forget(endpointOf(endpoint));
    models.changed();
  }),
  /** `key` is one that is still being typed. It is used for this request only. */
  listModels: operation({ endpoint: modelEndpoint, key: optionalText }, ({ models }: Inspector, { endpoint, key }) =>
    models.open({ ...endpoint, model: '' }, key ? acceptKey(key) : undefined).listModels(),
  ),

  draftSampling: operation(
    { ...waitingQuestion, choice: modelChoice },
    ({ sessions, samplingDrafts }: Inspector, { session, question, choice }) =>
      samplingDrafts.start(sessions.live(session), question, choice),
  ),
  samplingDraft: operation(waitingQuestion, ({ sessions, samplingDrafts }: Inspector, { session, question }) =>
    samplingDrafts.get(sessions.live(session), question),
  ),
  discardSamplingDraft: operation(waitingQuestion, ({ sessions, samplingDrafts }: Inspector, { session, question }) =>
    samplingDrafts.discard(sessions.live(session), question),
  ),
};
