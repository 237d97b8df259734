export { SweepsPage as default } from "../../../features/sweeps/sweeps-page.tsx";
