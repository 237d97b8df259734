export { RatePage as default } from "../../features/rating/rate-page.tsx";
