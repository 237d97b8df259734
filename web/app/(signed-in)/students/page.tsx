export { StudentsPage as default } from "../../../features/students/students-page.tsx";
