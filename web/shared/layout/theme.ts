import { Badge, type CSSVariablesResolver, createTheme, Paper, Tooltip } from "@mantine/core";

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  headings: {
    fontWeight: "620",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "md",
  respectReducedMotion: true,
  cursorType: "pointer",
  colors: {
    dark: [
      "#dfe2e8",
      "#bfc4ce",
      "#a0a7b4",
      "#7d8594",
      "#343944",
      "#2b303a",
      "#22262e",
      "#1a1d23",
      "#131519",
      "#0d0f12",
    ],
  },
  components: {
    Badge: Badge.extend({
      defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 550, lts: 0, miw: "max-content" },
    }),
    Paper: Paper.extend({ defaultProps: { withBorder: true } }),
    Tooltip: Tooltip.extend({
      defaultProps: { multiline: true, maw: 320, events: { hover: true, focus: true, touch: true } },
    }),
  },
});

/** Mantine's own muted and coloured text falls short of WCAG AA contrast. */
export const accessibleColors: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#1c2027",
    "--mantine-color-dimmed": "#5a6270",
    "--mantine-color-placeholder": "#6b7280",
    "--mantine-color-error": "#b42318",
    "--mantine-color-red-filled": "#c92a2a",
    "--mantine-color-red-light-color": "#a11d1d",
    "--mantine-color-teal-light-color": "#06603f",
    "--mantine-color-yellow-light-color": "#764a00",
  },
  dark: {
    "--mantine-color-anchor": "var(--mantine-color-indigo-3)",
    "--mantine-color-placeholder": "#939baa",
    "--mantine-color-error": "#ff9b94",
    "--mantine-color-red-filled": "#c92a2a",
  },
});
