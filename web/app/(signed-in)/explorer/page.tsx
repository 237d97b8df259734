export { ExplorerPage as default } from "../../../features/explorer/explorer-page.tsx";
