import { Command } from "commander";

export const studentsCommand = new Command("students");
