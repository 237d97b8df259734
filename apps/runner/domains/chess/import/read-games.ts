import { InputError } from "../../../../../core/input-error.ts";
import { decompress, type PlainFile } from "../../../../../formats/decompress.ts";
import { readLines } from "../../../../../formats/lines.ts";
import type { SourceFile } from "../../../../../formats/source-file.ts";
import { Collection } from "./collection.ts";
import { LichessJsonReader } from "./lichess-json-reader.ts";
import { PgnReader } from "./pgn-reader.ts";
import type { GameReader, WrittenGame } from "./written-game.ts";

export const GAME_FILE = /\.(pgn|ndjson|jsonl?|txt)$/i;
const STARTS_AS_JSON = /^\s*(\[\s*)?(\{\s*"|\{\s*$)|^\s*\[\s*$/;
const FORMATS_READ =
  "Give PGN, or Lichess JSON with one game per line, plain or with a name ending in .gz, .zst, .bz2, .zip or .tar. " +
  "For essays or answer tables, name the domain (--domain) to hear what is wrong with them";

/** Reads every source, and fails on one that has no usable game. `afterBatch` is awaited several times a second. */
export async function readGames(sources: SourceFile[], afterBatch?: () => Promise<void>): Promise<Collection> {
  const collection = new Collection();
  for (const { name, open } of sources) {
    let usable = 0;
    let unusable = 0;
    let firstFault = "";
    const stream = open();
    try {
      for await (const file of decompress(name, stream, GAME_FILE)) {
        const addGame = (game: WrittenGame, format: string): void => {
          collection.formats.add(format);
          const skip = collection.add(game, file.name);
          if (!skip || skip.reason === "repeated") usable++;
          else if (unusable++ === 0) firstFault = `${file.name}, line ${game.line}: ${skip.cause}`;
        };
        await readFile(file, addGame, afterBatch);
      }
    } finally {
      stream.destroy();
    }
    if (usable + unusable === 0) throw new InputError(`${name} holds no chess games. ${FORMATS_READ}`);
    if (usable === 0) throw new InputError(`${name} has no usable game (${unusable} skipped). ${firstFault}`);
  }
  return collection;
}

/** The first line that is not blank tells the format. */
async function readFile(
  file: PlainFile,
  addGame: (game: WrittenGame, format: string) => void,
  afterBatch?: () => Promise<void>,
): Promise<void> {
  let reader: GameReader | undefined;
  let line = 0;
  for await (const lines of readLines(file)) {
    for (const text of lines) {
      line++;
      if (!reader && text.trim() !== "") {
        reader = STARTS_AS_JSON.test(text)
          ? new LichessJsonReader((game) => addGame(game, "lichess-json"))
          : new PgnReader((game) => addGame(game, "pgn"));
      }
      reader?.readLine(text, line);
    }
    await afterBatch?.();
  }
  reader?.end();
}
