import type { Response } from "express";
import type { Lab } from "../lab.ts";
import { type Actor, authenticate } from "../users/authentication.ts";
import { Loaders } from "./loaders.ts";

export interface Context {
  lab: Lab;
  loaders: Loaders;
  actor: Actor | null;
  /** The API token or session that the caller showed. */
  secret: string | undefined;
  /** Absent on a WebSocket. */
  response?: Response;
}

/** What an operation gets once its roles have been checked. */
export interface SignedIn extends Context {
  actor: Actor;
}

export async function createContext(lab: Lab, secret: string | undefined, response?: Response): Promise<Context> {
  return { lab, loaders: new Loaders(lab.db), actor: await authenticate(lab.db, secret), secret, response };
}

/** For what can identify a learner: outside names, file names and anything that may quote a file. */
export function forLeads<Value>({ actor }: Context, value: Value): Value | null {
  return actor?.role === "LEAD" ? value : null;
}
