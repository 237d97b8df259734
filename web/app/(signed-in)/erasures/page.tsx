export { ErasuresPage as default } from "../../../features/erasure/erasures-page.tsx";
