import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { expect, it } from "vitest";
import { decompress } from "./decompress.ts";

async function archive(): Promise<Buffer> {
  const tar = pack();
  tar.entry({ name: "./a.csv" }, "plain");
  tar.entry({ name: "notes.md" }, "unwanted ".repeat(50_000));
  tar.entry({ name: "._a.csv" }, "what macOS adds");
  tar.entry({ name: "link.csv", type: "symlink", linkname: "a.csv" });
  tar.entry({ name: "more/b.CSV.gz" }, gzipSync("packed"));
  tar.finalize();
  return gzipSync(await buffer(tar));
}

async function read(bytes: Buffer): Promise<string[]> {
  const files: string[] = [];
  for await (const file of decompress("data.tgz", Readable.from(bytes), /\.csv$/i)) {
    files.push(`${file.name} ${file.extension} ${await text(file.bytes)}`);
  }
  return files;
}

it("reads the wanted files of a tar archive, compressed ones too", async () => {
  expect(await read(await archive())).toEqual(["data.tgz/a.csv .csv plain", "data.tgz/more/b.CSV.gz .csv packed"]);
});

it("refuses an archive that is cut short", async () => {
  await expect(read((await archive()).subarray(0, -30))).rejects.toThrow("data.tgz is cut short");
});
