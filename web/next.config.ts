import type { NextConfig } from "next";

const config: NextConfig = {
  output: "export",
  trailingSlash: true,
  // `tsc -p web` checks the types in CI; a first `npm start` should not wait for that.
  typescript: { ignoreBuildErrors: true },
};

export default config;
