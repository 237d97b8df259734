/** A picker lists the newest things, and none that is archived. A link may name any, and must not open on another. */
import { useState } from "react";
import { useAddress } from "./url-state.ts";

/** As the page opened with it, so that it stays on offer after another is chosen. Empty if there is none. */
export function useLinkedId(parameter: string): string {
  return useState(useAddress().get(parameter) ?? "")[0];
}

export function including<Item extends { id: string }>(listed: Item[], ...linked: (Item | null | undefined)[]): Item[] {
  return [...new Map([...listed, ...linked].flatMap((item) => (item ? [[item.id, item]] : []))).values()];
}
