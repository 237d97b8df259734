export async function planPriorBaseline(..._: unknown[]): Promise<void> {}
