import type { AddressInfo } from "node:net";
import { hostname } from "node:os";

export interface Address {
  port: number;
  isLoopback: boolean;
  isProxied: boolean;
  /** How processes on this machine reach the server. */
  localUrl: string;
  /** How people reach it, and so what links begin with. */
  publicUrl: string;
}

export function addressOf({ address, family, port }: AddressInfo, publicUrl?: string): Address {
  const isWildcard = address === "0.0.0.0" || address === "::";
  const host = family === "IPv6" ? `[${address}]` : address;
  return {
    port,
    isLoopback: address === "::1" || address.startsWith("127."),
    isProxied: publicUrl !== undefined,
    localUrl: `http://${isWildcard ? "127.0.0.1" : host}:${port}`,
    publicUrl: publicUrl ?? `http://${isWildcard ? hostname() : host}:${port}`,
  };
}
