import type { IncomingMessage } from "node:http";
import type { Address } from "./address.ts";

/**
 * Turns away what another site makes a browser send: a foreign Origin, and on loopback a foreign Host, which is how
 * DNS rebinding arrives.
 */
export function isTrusted({ isLoopback, localUrl, publicUrl }: Address, { headers }: IncomingMessage): boolean {
  const target = URL.parse(`http://${headers.host}`);
  if (!target) return false;
  const ownNames = ["localhost", "127.0.0.1", "[::1]", new URL(localUrl).hostname, new URL(publicUrl).hostname];
  if (isLoopback && !ownNames.includes(target.hostname)) return false;
  const { origin } = headers;
  return origin === undefined || origin === publicUrl || URL.parse(origin)?.host === target.host;
}
