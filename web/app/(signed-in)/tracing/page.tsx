export { TracingPage as default } from "../../../features/tracing/tracing-page.tsx";
