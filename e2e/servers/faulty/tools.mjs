// One entry per way in which a call can go wrong. `call` gets { id, args, line, progressToken }.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  answers,
  fail,
  frame,
  HOSTILE_TEXT,
  reply,
  replyRaw,
  resultFrame,
  send,
  text,
  write,
  writeLine,
} from './wire.mjs';

const tool = (description, call, extras) => ({ description, call, ...extras });
const integer = (description, fallback) => ({ type: 'integer', description, default: fallback });
const done = (id) => reply(id, text('done'));
const rawStructured = (id, json) =>
  replyRaw(id, `"result":{"content":[{"type":"text","text":"done"}],"structuredContent":${json}}`);
const progress = (progressToken, step, total) =>
  frame({
    method: 'notifications/progress',
    params: { progressToken, progress: step, total, message: `step ${step}` },
  });
// A pending timer must not keep the process alive once its stdin has closed.
const pause = (ms) => sleep(ms, undefined, { ref: false });
const GBK_CHINESE = Buffer.from([0xd6, 0xd0, 0xce, 0xc4]);

export const tools = {
  ok: tool('Behaves: replies "done".', ({ id }) => done(id)),
  echo_request: tool('Replies with the request line exactly as it arrived.', ({ id, line }) => reply(id, text(line))),
  environment: tool('Reports its argv, env, cwd and pid, as JSON text.', ({ id }) => {
    const { argv, env, pid } = process;
    reply(id, text(JSON.stringify({ argv: argv.slice(2), env, cwd: process.cwd(), pid })));
  }),
  ask_client: tool(
    'Sends the client a request and replies with the raw line of its response.',
    async ({ id, args: { method = 'ping', params } }) => {
      send({ id: `ask-${id}`, method, params });
      const [line] = await once(answers, `id:ask-${id}`);
      reply(id, text(line));
    },
    {
      properties: {
        method: { type: 'string', description: 'The method to send.', default: 'ping' },
        params: { type: 'object', description: 'Its parameters.' },
      },
    },
  ),

  big_numbers: tool('Sends numbers that JavaScript would change.', ({ id }) =>
    rawStructured(id, '{"big":9007199254740993,"float":1.0,"huge":1e400}'),
  ),
  duplicate_keys: tool('Repeats a key, and puts keys in an order that JavaScript would change.', ({ id }) =>
    rawStructured(id, '{"dup":"first","2":"two","1":"one","dup":"second"}'),
  ),
  unknown_keys: tool('Adds members that no revision defines.', ({ id }) =>
    reply(id, { content: [{ type: 'text', text: 'done', extraInContent: 1 }], extraInResult: 2 }),
  ),

  stdout_noise: tool('Prints a line on stdout before its reply.', ({ id }) => {
    writeLine('Starting…');
    done(id);
  }),
  glued_noise: tool('Prints text with no newline, so that it is glued to its reply.', ({ id }) => {
    write('working…');
    done(id);
  }),
  gbk_text: tool('Replies with 中文 in GBK, inside a frame.', ({ id }) => {
    const [before, after] = resultFrame(id, text('<GBK>')).split('<GBK>');
    write(Buffer.concat([Buffer.from(before), GBK_CHINESE, Buffer.from(`${after}\n`)]));
  }),
  gbk_noise: tool('Prints 中文 in GBK on stdout and stderr, then replies.', ({ id }) => {
    for (const stream of [process.stdout, process.stderr]) stream.write(Buffer.from([...GBK_CHINESE, 0x0a]));
    done(id);
  }),

  split_character: tool('Replies "中文", with the first character split over two writes.', ({ id }) => {
    const bytes = Buffer.from(`${resultFrame(id, text('中文'))}\n`);
    const cut = bytes.indexOf('中') + 1;
    write(bytes.subarray(0, cut));
    // Blocks, so that no other reply can land between the halves.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    write(bytes.subarray(cut));
  }),
  crlf: tool('Ends its line with CRLF.', ({ id }) => write(`${resultFrame(id, text('done'))}\r\n`)),
  packed_frames: tool('Packs a notification and its reply into one write.', ({ id }) =>
    writeLine(`${frame({ method: 'notifications/packed' })}\n${resultFrame(id, text('done'))}`),
  ),

  null_error: tool('Sends "error":null beside its result.', ({ id }) =>
    send({ id, result: text('done'), error: null }),
  ),
  string_result: tool('Sends a string in place of a result object.', ({ id }) => send({ id, result: 'text' })),
  no_jsonrpc: tool('Leaves out "jsonrpc".', ({ id }) => writeLine(JSON.stringify({ id, result: text('done') }))),
  batch: tool('Sends a notification and its reply as one array.', ({ id }) =>
    writeLine(`[${frame({ method: 'notifications/batched' })},${resultFrame(id, text('done'))}]`),
  ),
  misspelt_content: tool('Writes "txt" for "text".', ({ id }) => reply(id, { content: [{ type: 'text', txt: 'x' }] })),

  unknown_id: tool('Answers an id that was never sent, then the right one.', ({ id }) => {
    reply(987654, text('nobody asked'));
    done(id);
  }),
  string_id: tool('Answers only with the id in the other type: "1" for 1.', ({ id }) =>
    done(typeof id === 'string' ? Number(id) : String(id)),
  ),
  answer_twice: tool('Answers "first", then "second".', ({ id }) => {
    reply(id, text('first'));
    reply(id, text('second'));
  }),

  slow: tool(
    'Replies after a delay, even if cancelled.',
    ({ id, args: { ms = 1000 } }) => pause(ms).then(() => done(id)),
    { properties: { ms: integer('The delay in milliseconds.', 1000) } },
  ),
  hang: tool('Never replies.', () => {}),
  long_progress: tool(
    'Reports progress at intervals, if given a token, then replies.',
    async ({ id, progressToken, args: { steps = 90, ms = 1000 } }) => {
      for (let step = 1; step <= steps; step++) {
        await pause(ms);
        if (progressToken !== undefined) writeLine(progress(progressToken, step, steps));
      }
      done(id);
    },
    { properties: { steps: integer('How many reports.', 90), ms: integer('Milliseconds between them.', 1000) } },
  ),

  wrong_output: tool(
    'Returns a string for `count`, which its outputSchema calls an integer.',
    ({ id }) => reply(id, { ...text('{"count":"three"}'), structuredContent: { count: 'three' } }),
    { outputSchema: { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] } },
  ),
  no_content: tool('Returns an empty content list.', ({ id }) => reply(id, { content: [] })),
  tool_error: tool('Returns isError.', ({ id }) => reply(id, { ...text('The disk is full'), isError: true })),
  rpc_error: tool('Answers with a JSON-RPC error.', ({ id }) => fail(id, -32603, 'Something broke', { detail: 42 })),
  write_stderr: tool('Writes a line to stderr, then replies.', ({ id }) =>
    process.stderr.write('a note on stderr\n', () => done(id)),
  ),
  exit_during_call: tool('Writes to stderr and exits with code 3.', () =>
    process.stderr.write('fatal: out of cheese\n', () => process.exit(3)),
  ),
  hostile_text: tool('Puts markup, a javascript: link and terminal escapes in its reply and on stderr.', ({ id }) => {
    console.error(HOSTILE_TEXT);
    const link = { type: 'resource_link', name: HOSTILE_TEXT, uri: 'javascript:window.injected=1' };
    reply(id, { content: [...text(HOSTILE_TEXT).content, link] });
  }),
};
