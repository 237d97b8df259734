export { RecipesPage as default } from "../../../features/recipes/recipes-page.tsx";
