import { BlockList, isIP, isIPv6 } from 'node:net';
import {
  RequestFilteringHttpAgent,
  type RequestFilteringAgentFilter,
  type RequestFilteringAgentOptions,
} from 'request-filtering-agent';

export const NOT_PUBLIC =
  'leads to a loopback, private or link-local address, which the operator has not listed in LEYLINE_WEBHOOK_ALLOW';

/** The library says of what kind each address is, in whatever way it is written. The operator's list adds to the public ones. */
export function guardOptions(
  allowed: readonly string[],
): RequestFilteringAgentOptions & { filter: RequestFilteringAgentFilter } {
  const listed = new BlockList();
  const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');
  for (const [address = '', bits] of allowed.map((entry) => entry.split('/'))) {
    if (bits === undefined) listed.addAddress(address, familyOf(address));
    else listed.addSubnet(address, Number(bits), familyOf(address));
  }
  return {
    allowPrivateIPAddress: true,
    filter: (address, { range }) => range === 'unicast' || listed.check(address, familyOf(address)),
  };
}

/**
 * Whether the guard would let a request reach an IP address. The library has no function that only asks, so this
 * notes the verdict and then refuses: nothing is ever connected to.
 */
export function mayReach(address: string, allowed: readonly string[]): boolean {
  if (!isIP(address)) return false;
  const options = guardOptions(allowed);
  const verdicts: boolean[] = [];
  const filter: RequestFilteringAgentFilter = (...asked) => {
    verdicts.push(options.filter(...asked));
    return false;
  };
  new RequestFilteringHttpAgent({ ...options, filter })
    .createConnection({ host: address, port: 0 }, () => undefined)
    .destroy();
  return verdicts.includes(true);
}

/** Its errors have no class, and name the address, which a Judge is not to learn. */
export function isGuardError(error: unknown): boolean {
  return /\bDNS lookup .* is not allowed/.test(String(error));
}
