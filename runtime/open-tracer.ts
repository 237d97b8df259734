import { Tracer } from "../core/tracing/tracer.ts";
import { Session } from "./session.ts";

export const openTracer = (file: Uint8Array): Promise<Tracer> => Tracer.open(file, Session.load);
