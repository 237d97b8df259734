import { Command } from "commander";

export const experimentCommand = new Command("experiment");
