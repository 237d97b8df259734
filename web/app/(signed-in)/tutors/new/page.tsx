export { NewTrainingPage as default } from "../../../../features/tutoring/new-training-page.tsx";
