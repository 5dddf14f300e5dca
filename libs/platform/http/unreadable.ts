import { maxHeaderSize } from 'node:http';
import type { Socket } from 'node:net';
import { invalidField, refuse, type Refusal } from '@leyline/kernel';
import { problemOf } from './problem.js';

function refusalOf(code: string): Refusal {
  if (code === 'HPE_HEADER_OVERFLOW') {
    return refuse('too-large', `The address and headers are over ${maxHeaderSize / 1024} KiB. Send less.`);
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') return invalidField('request', 'did not arrive in time');
  return invalidField('request', 'is not valid HTTP/1.1');
}

/** Answers what Node could not read as a request. There is no reply object yet, only the socket. */
export function refuseUnreadable({ code }: { readonly code: string }, socket: Socket): void {
  if (socket.writable && code !== 'ECONNRESET') {
    const problem = problemOf(refusalOf(code));
    const body = JSON.stringify(problem);
    const head = [
      `HTTP/1.1 ${problem.status} ${problem.title}`,
      'Content-Type: application/problem+json',
      `Content-Length: ${Buffer.byteLength(body)}`,
      'Connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}
