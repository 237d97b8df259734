export { SweepPage as default } from "../../../features/sweeps/sweep-page.tsx";
