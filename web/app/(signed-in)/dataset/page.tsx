export { DatasetPage as default } from "../../../features/datasets/dataset-page.tsx";
