export { AdaptersPage as default } from "../../../features/adapters/adapters-page.tsx";
