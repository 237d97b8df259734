export { GuidanceModesPage as default } from "../../../features/guidance-modes/guidance-modes-page.tsx";
