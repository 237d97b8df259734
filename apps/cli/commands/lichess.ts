import { Command } from "commander";

export const lichessCommand = new Command("lichess");
