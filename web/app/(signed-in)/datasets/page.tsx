export { DatasetsPage as default } from "../../../features/datasets/datasets-page.tsx";
