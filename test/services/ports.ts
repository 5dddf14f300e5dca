import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

// Below the ports that Linux and macOS give to clients, so that none takes a server's while it restarts.
const FIRST_PORT = 20_000;
const END_PORT = 32_768;
const ATTEMPTS = 200;

export interface PortClaim {
  readonly port: number;
  release(): void;
}

/**
 * Claims a free TCP port by holding the UDP port of the same number. Launchers in other processes see
 * the claim even while nothing listens, and the kernel drops it when this process ends.
 */
export async function claimPort(): Promise<PortClaim> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(FIRST_PORT, END_PORT);
    const claim = createSocket('udp4').unref();
    try {
      await once(claim.bind({ port, address: LOOPBACK, exclusive: true }), 'listening');
      await requireFree(port);
      return { port, release: () => void claim.close() };
    } catch {
      claim.close();
    }
  }
  throw new Error(`Found no free port on ${LOOPBACK} between ${FIRST_PORT} and ${END_PORT}.`);
}

/** The port that the caller chose, and answers for, or else a newly claimed one. */
export async function portOrClaim(port: number | undefined): Promise<PortClaim> {
  return port === undefined ? claimPort() : { port, release: () => undefined };
}

export async function requireFree(port: number, host = LOOPBACK): Promise<void> {
  const server = createServer((stray) => stray.destroy());
  await once(server.listen({ port, host, exclusive: true }), 'listening');
  await once(server.close(), 'close');
}
