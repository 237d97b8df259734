import fc from "fast-check";
import { expect, it } from "vitest";
import { Queue } from "./queue.ts";

const DEVICES = ["a", "b", "c", "d"];
const IDLE = { dispatches: 0, takenDevices: [], largestWaiting: 0 };

it("never hands out a GPU twice or a slot too many, and lets no job pass another for GPUs", () => {
  const requests = fc.array(fc.integer({ min: 0, max: DEVICES.length }));
  const property = fc.property(requests, fc.subarray(DEVICES), fc.nat(6), (wanted, takenDevices, slots) => {
    const queue = new Queue({ slots, devices: DEVICES, starvesLargeRequests: false }, { ...IDLE, takenDevices });
    const given = wanted.map((gpus) => queue.turnOf(gpus)).map((turn) => ("devices" in turn ? turn.devices : null));
    const held = [...takenDevices, ...given.flatMap((devices) => devices ?? [])];
    expect(new Set(held).size).toBe(held.length);
    expect(given.filter(Boolean).length).toBeLessThanOrEqual(slots);
    expect(given.map((devices, index) => devices?.length ?? wanted[index])).toEqual(wanted);
    const gpuTurns = given.filter((_, index) => wanted[index] > 0).map((devices) => (devices ? "go" : "wait"));
    expect(gpuTurns.join()).not.toContain("wait,go");
  });
  fc.assert(property, { seed: 1 });
});

it("lets a job that needs no GPU pass one that waits for them", () => {
  const capacity = { slots: 2, devices: DEVICES, starvesLargeRequests: false };
  const queue = new Queue(capacity, { ...IDLE, dispatches: 1, takenDevices: ["a"] });
  expect([4, 0, 0].map((gpus) => queue.turnOf(gpus))).toEqual([
    { waitsBecause: "It needs 4 GPUs, with 3 free." },
    { devices: [] },
    { waitsBecause: "No slot is free." },
  ]);
});

it.each([
  [true, [false, true, true]],
  [false, [true, true, true]],
])("holds small requests back for a large one in a cluster's queue: %s", (starvesLargeRequests, goes) => {
  const queue = new Queue({ slots: 9, devices: null, starvesLargeRequests }, { ...IDLE, largestWaiting: 4 });
  expect([1, 4, 0].map((gpus) => "devices" in queue.turnOf(gpus))).toEqual(goes);
});
