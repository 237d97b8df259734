export { AdapterPage as default } from "../../../features/adapters/adapter-page.tsx";
