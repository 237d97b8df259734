export { ExperimentPage as default } from "../../../features/experiments/experiment-page.tsx";
