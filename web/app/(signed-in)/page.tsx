export { ExperimentsPage as default } from "../../features/experiments/experiments-page.tsx";
