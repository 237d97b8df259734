import type { Json } from "./api.ts";

/** Posts to a served reward. A string is sent as it is. */
export async function askReward(
  { url, secret }: { url: string; secret: string },
  request: object | string,
): Promise<{ status: number; body: Json }> {
  const body = typeof request === "string" ? request : JSON.stringify(request);
  const response = await fetch(url, { method: "POST", headers: { Authorization: `Bearer ${secret}` }, body });
  return { status: response.status, body: await response.json() };
}
