export { NewSweepPage as default } from "../../../../features/sweeps/new-sweep-page.tsx";
