export { TrackedRunPage as default } from "../../../features/tracking/tracked-run-page.tsx";
