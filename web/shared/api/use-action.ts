import { useState } from "react";
import { refreshQueries } from "./client.ts";

interface Action<Input> {
  run(input: Input): Promise<void>;
  pending: boolean;
  /** Why the last run failed, in the server's words. */
  problem: string | undefined;
}

/** Runs something that changes the server's data, then brings what is on screen up to date. */
export function useAction<Input = void>(act: (input: Input) => Promise<unknown>): Action<Input> {
  const [state, setState] = useState<{ pending: boolean; problem?: string }>({ pending: false });

  async function run(input: Input): Promise<void> {
    setState({ pending: true });
    try {
      await act(input);
      await refreshQueries();
      setState({ pending: false });
    } catch (error) {
      setState({ pending: false, problem: error instanceof Error ? error.message : String(error) });
    }
  }

  return { run, pending: state.pending, problem: state.problem };
}
