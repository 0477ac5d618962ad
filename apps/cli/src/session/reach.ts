import { connect, type Socket } from 'node:net';
import { type RecordProblem, readRecord, type SessionRecord, StateFolder } from '@mcp-inspect/inspector/session-record';
import { MAX_REQUEST_LENGTH, type Reply, type Request, readLines, sendJson, sendLine } from './wire.ts';

const GREETING_TIMEOUT_MS = 10_000;
const MAX_GREETING_LENGTH = 200;

export type Problem = RecordProblem | 'silent' | 'other-release' | 'too-large' | 'lost';

export interface Unreached {
  problem: Problem;
  record?: SessionRecord;
}

interface Exchange {
  request(): Request;
  onReply(reply: Reply, socket: Socket): void;
  /** If given, a session of another release is not asked. */
  release?: string;
}

/** Sends one request to a named session. Resolves when the session has closed the socket, with the problem if any. */
export function reach(name: string, { request, onReply, release }: Exchange): Promise<Unreached | undefined> {
  const found = readRecord(new StateFolder(process), name);
  if (found.problem) return Promise.resolve(found);
  const { record } = found;
  return new Promise((resolve, reject) => {
    let problem: Problem | undefined = 'ended';
    let isProven = false;
    const socket = connect({ port: record.port, host: '127.0.0.1', noDelay: true });
    const end = (reason: Problem) => {
      problem = reason;
      socket.destroy();
    };
    const deadline = setTimeout(end, GREETING_TIMEOUT_MS, 'silent');
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      // A sandbox may forbid the connection. That says nothing about the session.
      if (!isProven && code !== 'ECONNREFUSED' && code !== 'ECONNRESET') problem = 'silent';
    });
    socket.on('close', () => {
      clearTimeout(deadline);
      resolve(problem && { problem, record });
    });
    function greet(proof: unknown): void {
      clearTimeout(deadline);
      if (proof !== record.proof) end('ended');
      else if (release && release !== record.release) end('other-release');
      else {
        [isProven, problem] = [true, 'lost'];
        const json = JSON.stringify(request());
        if (json.length > MAX_REQUEST_LENGTH) end('too-large');
        else sendJson(socket, json);
      }
    }
    readLines(
      socket,
      () => (isProven ? Number.POSITIVE_INFINITY : MAX_GREETING_LENGTH),
      (message) => {
        try {
          if (!isProven) return greet(message);
          if ((message as Reply).exit !== undefined) problem = undefined;
          onReply(message as Reply, socket);
        } catch (error) {
          reject(error);
          socket.destroy();
        }
      },
    );
    sendLine(socket, record.token);
  });
}
