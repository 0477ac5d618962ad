// The body of a request in each format. It is joined from exact text, so schemas and arguments keep every digit.
import {
  arrayText,
  itemsOf,
  membersOf,
  objectText,
  sliceAt,
  stringAt,
  typeOf,
  withDefaults,
  withMember,
} from '@mcp-inspect/json';
import { type ModelApi, modelDefinition } from '@mcp-inspect/protocol';
import { partsText, withoutImages } from '../parts.ts';
import type { Endpoint } from '../providers.ts';
import type { ModelChoice, ModelFormat, ModelPart, ModelRequest, ModelTool } from '../types.ts';
import { json } from './answer.ts';
import { argumentsObject } from './anthropic-answer.ts';
import { chatCallText } from './chat-answer.ts';
import { type AnsweredCall, type AssistantStep, type Step, stepsOf } from './history.ts';
import { responsesCallText } from './responses-answer.ts';

interface Prepared {
  model: string;
  system?: string;
  tools: ModelTool[];
  steps: Step[];
  wantsReasoning: boolean;
}

type Image = Extract<ModelPart, { type: 'image' }>;

/** Anthropic demands a limit. The other formats get none, since its name differs from model to model. */
const ANTHROPIC_MAX_TOKENS = 8192;
/** Gemini 3 refuses a call with no signature. Its documentation gives this one for calls that another model made. */
const NO_SIGNATURE = 'skip_thought_signature_validator';
/** OpenAI's models that refuse a request for encrypted reasoning. */
const WITHOUT_REASONING = /^(ft:)?(gpt-[34]|chatgpt)|^gpt-5-chat/;

const listOrNone = (items: string[]) => (items.length > 0 ? arrayText(items) : undefined);
const typed = (type: string, members: Record<string, string | undefined>) =>
  objectText({ type: json(type), ...members });
const message = (role: string, content: string) => objectText({ role: json(role), content });
const dataUrl = ({ mimeType, data }: Image) => json(`data:${mimeType};base64,${data}`);
const hasImage = (parts: ModelPart[]) => parts.some(({ type }) => type === 'image');

/** Plain text if there is no image, since many servers take nothing else. */
const content = (parts: ModelPart[], write: (part: ModelPart) => string) =>
  hasImage(parts) ? arrayText(parts.map(write)) : json(partsText(parts));

function definition({ name, definition: tool }: ModelTool, api: ModelApi): string {
  const described = stringAt(tool, ['description']) === undefined ? withMember(tool, 'description', undefined) : tool;
  return modelDefinition(withMember(described, 'name', json(name)), api);
}

function chatBody({ model, system, tools, steps, wantsReasoning }: Prepared): string {
  const part = (each: ModelPart) =>
    each.type === 'text'
      ? typed('text', { text: json(each.text) })
      : typed('image_url', { image_url: objectText({ url: dataUrl(each) }) });
  const assistant = ({ raw, text, reasoning, calls }: AssistantStep) => {
    const written =
      raw ??
      withMember(message('assistant', json(text)), 'tool_calls', listOrNone(calls.map((call) => chatCallText(call))));
    return wantsReasoning && calls.length > 0 ? withDefaults(written, { reasoning_content: json(reasoning) }) : written;
  };
  const result = ({ id, parts }: AnsweredCall) =>
    objectText({ role: json('tool'), tool_call_id: json(id), content: json(partsText(withoutImages(parts))) });
  const messages = steps.flatMap((step) =>
    step.role === 'user' ? message('user', content(step.parts, part)) : [assistant(step), ...step.calls.map(result)],
  );
  const declare = (tool: ModelTool) =>
    typed('function', { function: withMember(definition(tool, 'OpenAI'), 'type', undefined) });
  return objectText({
    model: json(model),
    messages: arrayText([...(system ? [message('system', json(system))] : []), ...messages]),
    tools: listOrNone(tools.map(declare)),
    stream: 'true',
    stream_options: '{"include_usage":true}',
  });
}

function responsesBody({ model, system, tools, steps }: Prepared): string {
  const part = (each: ModelPart) =>
    each.type === 'text'
      ? typed('input_text', { text: json(each.text) })
      : typed('input_image', { image_url: dataUrl(each) });
  const assistant = ({ raw, text, calls }: AssistantStep) =>
    raw ? itemsOf(raw) : [...(text ? [message('assistant', json(text))] : []), ...calls.map(responsesCallText)];
  const result = ({ id, parts }: AnsweredCall) =>
    typed('function_call_output', { call_id: json(id), output: content(parts, part) });
  const input = steps.flatMap((step) =>
    step.role === 'user' ? message('user', content(step.parts, part)) : [...assistant(step), ...step.calls.map(result)],
  );
  return objectText({
    model: json(model),
    instructions: system && json(system),
    input: arrayText(input),
    // In strict mode, which is the default here, OpenAI makes every optional argument required.
    tools: listOrNone(tools.map((tool) => withMember(definition(tool, 'OpenAI'), 'strict', 'false'))),
    stream: 'true',
    store: 'false',
    include: WITHOUT_REASONING.test(model) ? undefined : '["reasoning.encrypted_content"]',
  });
}

/** Anthropic and Gemini take results as parts of the user's next message. */
function alternating(
  steps: Step[],
  write: {
    user(parts: ModelPart[]): string[];
    assistant(step: AssistantStep): string[];
    results(step: AssistantStep): string[];
  },
): { isUser: boolean; parts: string[] }[] {
  const messages: { isUser: boolean; parts: string[] }[] = [];
  const add = (isUser: boolean, parts: string[]) => {
    const last = messages.at(-1);
    if (last?.isUser === isUser) last.parts.push(...parts);
    else if (parts.length > 0) messages.push({ isUser, parts });
  };
  for (const step of steps) {
    if (step.role === 'assistant') add(false, step.raw ? itemsOf(step.raw) : write.assistant(step));
    add(true, step.role === 'user' ? write.user(step.parts) : write.results(step));
  }
  return messages;
}

function anthropicBody({ model, system, tools, steps }: Prepared): string {
  const part = (each: ModelPart) =>
    each.type === 'text'
      ? typed('text', { text: json(each.text) })
      : typed('image', { source: typed('base64', { media_type: json(each.mimeType), data: json(each.data) }) });
  const result = ({ id, parts, isError }: AnsweredCall) =>
    typed('tool_result', {
      tool_use_id: json(id),
      // An error with no content is refused.
      content: parts.length > 0 ? content(parts, part) : isError ? json('Error') : undefined,
      is_error: isError ? 'true' : undefined,
    });
  const messages = alternating(steps, {
    user: (parts) => parts.map(part),
    assistant: ({ text, calls }) => [
      ...(text.trim() ? [part({ type: 'text', text })] : []),
      ...calls.map((call) =>
        typed('tool_use', { id: json(call.id), name: json(call.name), input: argumentsObject(call.arguments) }),
      ),
    ],
    results: ({ calls }) => calls.map(result),
  });
  return objectText({
    model: json(model),
    max_tokens: json(ANTHROPIC_MAX_TOKENS),
    system: system && json(system),
    messages: arrayText(messages.map(({ isUser, parts }) => message(isUser ? 'user' : 'assistant', arrayText(parts)))),
    tools: listOrNone(tools.map((tool) => definition(tool, 'Anthropic'))),
    stream: 'true',
  });
}

function geminiBody({ system, tools, steps }: Prepared): string {
  const part = (each: ModelPart) =>
    each.type === 'text'
      ? objectText({ text: json(each.text) })
      : objectText({ inlineData: objectText({ mimeType: json(each.mimeType), data: json(each.data) }) });
  const results = ({ raw, calls }: AssistantStep) => {
    const givenIds = new Set(itemsOf(raw).map((each) => stringAt(each, ['functionCall', 'id'])));
    const responses = calls.map(({ id, name, parts, isError }) => {
      const response = objectText({ [isError ? 'error' : 'output']: json(partsText(parts)) });
      return objectText({
        functionResponse: objectText({ id: givenIds.has(id) ? json(id) : undefined, name: json(name), response }),
      });
    });
    return [...responses, ...calls.flatMap(({ parts }) => parts.filter(({ type }) => type === 'image').map(part))];
  };
  const contents = alternating(steps, {
    user: (parts) => parts.map(part),
    assistant: ({ text, calls }) => [
      ...(text.trim() ? [part({ type: 'text', text })] : []),
      ...calls.map((call, index) =>
        objectText({
          functionCall: objectText({ name: json(call.name), args: argumentsObject(call.arguments) }),
          thoughtSignature: index === 0 ? json(NO_SIGNATURE) : undefined,
        }),
      ),
    ],
    results,
  });
  const declarations = listOrNone(tools.map((tool) => definition(tool, 'Gemini')));
  return objectText({
    systemInstruction: system && objectText({ parts: arrayText([part({ type: 'text', text: system })]) }),
    contents: arrayText(
      contents.map(({ isUser, parts }) =>
        objectText({ role: json(isUser ? 'user' : 'model'), parts: arrayText(parts) }),
      ),
    ),
    tools: declarations && arrayText([objectText({ functionDeclarations: declarations })]),
  });
}

const BODIES: Record<ModelFormat, (request: Prepared) => string> = {
  chat: chatBody,
  responses: responsesBody,
  anthropic: anthropicBody,
  gemini: geminiBody,
};

/** As a JSON merge patch: objects are merged, and `null` removes a member. */
function patched(body: string, patch: string): string {
  return membersOf(patch).reduce((text, [key, value]) => {
    const ours = sliceAt(text, [key]);
    const merges = ours !== undefined && typeOf(ours) === 'object' && typeOf(value) === 'object';
    return withMember(text, key, value === 'null' ? undefined : merges ? patched(ours, value) : value);
  }, body);
}

export function requestBody(
  { model, extraBody }: ModelChoice,
  { api, provider }: Endpoint,
  request: ModelRequest,
): string {
  const body = BODIES[api]({
    model,
    system: request.system?.trim() ? request.system : undefined,
    tools: request.tools,
    steps: stepsOf(request.messages, api, model),
    wantsReasoning: !!provider?.wantsReasoning,
  });
  const whole = patched(body, extraBody?.trim() || '{}');
  // OpenAI refuses stream options on a request that does not stream.
  return extraBody && sliceAt(whole, ['stream']) !== 'true' ? withMember(whole, 'stream_options', undefined) : whole;
}
