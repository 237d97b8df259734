export { TrackedRunsPage as default } from "../../../features/tracking/tracked-runs-page.tsx";
