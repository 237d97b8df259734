import { useSubscription } from "@apollo/client/react";
import { Alert } from "@mantine/core";
import { useDebouncedCallback, useThrottledCallback, useTimeout } from "@mantine/hooks";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { RECONNECT_MS, refreshQueries, socket } from "../../shared/api/client.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { JOB_STATE } from "./job-state.ts";

const JOB_CHANGED = graphql(
  `subscription LiveJobs {
    jobChanged {
      ...JobState dataset { id experiments { id progress } } tracing { id progress } tutorTraining { id progress }
      experiment { id sweep { id progress } }
    }
  }`,
  [JOB_STATE],
);

const REFRESH_INTERVAL_MS = 500;
const LONGEST_WAIT_MS = 1000;

/** Keeps the page live: progress goes straight to the cache, and a change of status fetches everything again. */
export function LiveJobs({ children }: { children: ReactNode }): ReactNode {
  const standings = useRef(new Map<string, string>());
  const [disconnected, setDisconnected] = useState(false);
  // The page waits for the socket, or it would have to fetch everything twice.
  const [isShown, setShown] = useState(false);
  useTimeout(() => setShown(true), LONGEST_WAIT_MS, { autoInvoke: true });
  const refresh = useThrottledCallback(() => refreshQueries(), REFRESH_INTERVAL_MS);

  const { restart } = useSubscription(JOB_CHANGED, {
    ignoreResults: true,
    onData({ data: { data } }) {
      if (!data) return;
      // An older answer that arrives late can undo an event, and a waiting job sends no other to mend that.
      const { id, status, waitReason } = data.jobChanged;
      const standing = `${status} ${waitReason}`;
      if (standings.current.get(id) !== standing) refresh();
      standings.current.set(id, standing);
    },
    // The server ends it when the session or the role has gone, and after an error, which may pass.
    onComplete() {
      refresh();
      restartSoon();
    },
  });
  const restartSoon = useDebouncedCallback(restart, RECONNECT_MS);

  useEffect(() => {
    const listeners = [
      socket.on("closed", () => setDisconnected(true)),
      socket.on("connected", () => {
        setDisconnected(false);
        // Changes made before this moment were sent to nobody.
        if (isShown) refresh();
        setShown(true);
      }),
    ];
    return () => {
      for (const stop of listeners) stop();
    };
  }, [refresh, isShown]);

  return (
    <>
      {disconnected && (
        <Alert color="yellow" mb="md" py="xs">
          The connection to the server is down, so this page may be out of date. Reconnecting…
        </Alert>
      )}
      {isShown && children}
    </>
  );
}
