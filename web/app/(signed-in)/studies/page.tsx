export { StudiesPage as default } from "../../../features/studies/studies-page.tsx";
