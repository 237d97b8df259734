export { ClusterPage as default } from "../../../features/cluster/cluster-page.tsx";
