/** Thrown by work that found a GPU's or the machine's memory too small. Trying again would end the same way. */
export class OutOfMemoryError extends Error {}
