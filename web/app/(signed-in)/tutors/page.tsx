export { TrainingsPage as default } from "../../../features/tutoring/trainings-page.tsx";
