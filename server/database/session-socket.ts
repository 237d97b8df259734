/**
 * PGlite's one session on a socket. A statement is several messages, which go in together and are answered in one write.
 * The pglite-socket package takes each in turn, which costs a short statement half as much time again.
 */
import { createServer, type Server, type Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";

const LENGTH_BYTES = 4;

/** Returns a function that takes a stream's chunks, and gives `handle` the messages that each completes. */
export function framing(handle: (messages: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let missing = 1;
  return (chunk) => {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) return;
    const bytes = Buffer.concat(chunks);
    let whole = 0;
    let end = endOfMessage(bytes, 0);
    while (end <= bytes.length) [whole, end] = [end, endOfMessage(bytes, end)];
    [chunks, missing] = [[bytes.subarray(whole)], end - bytes.length];
    if (whole > 0) handle(bytes.subarray(0, whole));
  };
}

/** Or the end of its header, if that is not all there. Only the startup message has no letter before its length. */
function endOfMessage(bytes: Buffer, start: number): number {
  const lengthAt = bytes[start] === 0 ? start : start + 1;
  return lengthAt + (lengthAt + LENGTH_BYTES <= bytes.length ? bytes.readUInt32BE(lengthAt) : LENGTH_BYTES);
}

/** A new connection takes the session over, without the transaction that the last one left open. */
export function sessionServer(db: PGlite): Server {
  let current: Socket | undefined;
  return createServer(async (socket) => {
    current?.destroy();
    current = socket;
    socket.on("error", () => socket.destroy());
    await db.exec("ROLLBACK");
    const onRawData = (reply: Uint8Array): void => void socket.write(Buffer.from(reply));
    const answer = (messages: Buffer): void => {
      socket.cork();
      // This runs to its end at once: it would wait only for a file system that is not the machine's own.
      void db.execProtocolRawStream(messages, { syncToFs: false, onRawData });
      socket.uncork();
    };
    socket.on("data", framing(answer));
  });
}
