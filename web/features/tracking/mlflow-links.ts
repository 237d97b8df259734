import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { routes } from "../../shared/routes.ts";

/** MLflow's client prints links into MLflow's own app, such as /#/experiments/1/runs/ID. This follows them here. */
export function useMlflowLinks(): void {
  const router = useRouter();
  useEffect(() => {
    const link = /^#\/experiments\/\d+(?:\/runs\/(\w+))?/.exec(window.location.hash);
    if (link) router.replace(link[1] ? routes.trackedRun(link[1]) : routes.trackedRuns);
  }, [router]);
}
