export { TrainingPage as default } from "../../../features/tutoring/training-page.tsx";
