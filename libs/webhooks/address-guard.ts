import { isIP, isIPv6 } from 'node:net';
import { RequestFilteringHttpAgent, type RequestFilteringAgentOptions } from 'request-filtering-agent';

export const NOT_PUBLIC =
  'leads to a loopback, private or link-local address, which the operator has not listed in LEYLINE_WEBHOOK_ALLOW';

/** The library compares a lone address as text, and a range by its bits. */
export function guardOptions(allowed: readonly string[]): RequestFilteringAgentOptions {
  const asRange = (entry: string) => (entry.includes('/') ? entry : `${entry}/${isIPv6(entry) ? 128 : 32}`);
  return { allowIPAddressList: allowed.map(asRange) };
}

/**
 * Whether the guard would let a request reach an IP address. The library has no function that only asks, but it
 * calls `filter` last, on what it would allow, and this one then refuses: so nothing is ever connected to.
 */
export function mayReach(address: string, allowed: readonly string[]): boolean {
  if (!isIP(address)) return false;
  const passed: string[] = [];
  const filter = (normalized: string) => {
    passed.push(normalized);
    return false;
  };
  new RequestFilteringHttpAgent({ ...guardOptions(allowed), filter })
    .createConnection({ host: address, port: 0 }, () => undefined)
    .destroy();
  return passed.length > 0;
}

/** Its errors have no class, and name the address, which a Judge is not to learn. */
export function isGuardError(error: unknown): boolean {
  return /\bDNS lookup .* is not allowed/.test(String(error));
}
