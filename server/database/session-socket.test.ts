import fc from "fast-check";
import { expect, it } from "vitest";
import { framing } from "./session-socket.ts";

function message(letter: string, body: Uint8Array): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length + 4);
  return Buffer.concat([Buffer.from(letter), length, body]);
}

it("passes each message on as soon as it is whole, and never part of one", () => {
  const bodies = fc.array(fc.uint8Array({ maxLength: 30 }), { minLength: 1 });
  const property = fc.property(bodies, fc.infiniteStream(fc.integer({ min: 1, max: 40 })), (all, sizes) => {
    const messages = all.map((body, index) => message(index === 0 ? "" : "B", body));
    const stream = Buffer.concat(messages);
    const ends = messages.map((_, index) => Buffer.concat(messages.slice(0, index + 1)).length);
    const handled: Buffer[] = [];
    const take = framing((bytes) => handled.push(bytes));
    for (let sent = 0; sent < stream.length; ) {
      const start = sent;
      sent += sizes.next().value;
      take(stream.subarray(start, sent));
      expect(Buffer.concat(handled)).toEqual(stream.subarray(0, ends.findLast((end) => end <= sent) ?? 0));
    }
  });
  fc.assert(property, { seed: 1 });
});
