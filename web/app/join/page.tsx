export { JoinPage as default } from "../../features/session/join-page.tsx";
