export { StudyPage as default } from "../../../features/studies/study-page.tsx";
