export { NotFoundPage as default } from "../features/session/not-found-page.tsx";
