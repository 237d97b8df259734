import type { AddressInfo } from "node:net";
import { hostname } from "node:os";

export interface Address {
  port: number;
  isLoopback: boolean;
  isProxied: boolean;
  /** The port is whichever was free, so nobody could find the server again after a restart. */
  isTemporary: boolean;
  /** How processes on this machine reach the server. */
  localUrl: string;
  /** How people reach it, and so what links begin with. */
  publicUrl: string;
}

export function addressOf({ address, family, port }: AddressInfo, isTemporary: boolean, publicUrl?: string): Address {
  const isWildcard = address === "0.0.0.0" || address === "::";
  const host = family === "IPv6" ? `[${address}]` : address;
  return {
    port,
    isTemporary,
    isLoopback: address === "::1" || address.startsWith("127."),
    isProxied: publicUrl !== undefined,
    localUrl: `http://${isWildcard ? "127.0.0.1" : host}:${port}`,
    publicUrl: publicUrl ?? `http://${isWildcard ? hostname() : host}:${port}`,
  };
}
