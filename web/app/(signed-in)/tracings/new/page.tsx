export { NewTracingPage as default } from "../../../../features/tracing/new-tracing-page.tsx";
