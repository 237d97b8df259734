/** All that a server is told from outside, checked before it changes anything. */
import { InputError } from "../core/input-error.ts";
import { type Configuration, readConfiguration } from "./configuration.ts";
import { checkFormat, readStamp } from "./data-format.ts";

export interface Settings {
  configuration: Configuration;
  /** Without it, the database is the embedded one. */
  databaseUrl: string | undefined;
}

const TO_MOVE = "To move between databases, use `backup` and `restore`.";

/** Errors quote no value, as an address can hold a password. An empty variable counts as unset. */
export function readEnvironment(environment = process.env): Pick<Settings, "databaseUrl"> {
  const { DATABASE_URL: databaseUrl, STUDENTSIM_LANGUAGETOOL_URL: checkerUrl } = environment;
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new InputError("DATABASE_URL must look like postgresql://user:password@host/database.");
  }
  if (checkerUrl && !/^https?:$/.test(URL.parse(checkerUrl)?.protocol ?? "")) {
    throw new InputError("STUDENTSIM_LANGUAGETOOL_URL must look like http://host:port.");
  }
  return { databaseUrl: databaseUrl || undefined };
}

export function readSettings(directory: string, configFile?: string): Settings {
  // First, as a newer release's lab.yaml may well be wrong for this one.
  checkFormat(directory);
  const { databaseUrl } = readEnvironment();
  // On the other database the lab would look empty, and its files would belong to nothing.
  const database = readStamp(directory)?.database;
  if (database === "postgresql" && !databaseUrl) {
    throw new InputError(`The lab in ${directory} keeps its tables in PostgreSQL: set DATABASE_URL. ${TO_MOVE}`);
  }
  if (database === "embedded" && databaseUrl) {
    throw new InputError(`The lab in ${directory} uses the embedded database: unset DATABASE_URL. ${TO_MOVE}`);
  }
  return { databaseUrl, configuration: readConfiguration(directory, configFile) };
}
