export { TracingsPage as default } from "../../../features/tracing/tracings-page.tsx";
