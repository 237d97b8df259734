/** Archives of text files, written as they are read: nothing is held whole. */
import { type PassThrough, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { pack } from "tar-stream";
import { ZipFile } from "yazl";

export interface ArchiveEntry {
  path: string;
  /** May be called twice, and gives the same both times. */
  text(): AsyncIterable<string> | Iterable<string>;
}

const bytesOf = ({ text }: ArchiveEntry): Readable => Readable.from(text(), { objectMode: false });

export function writeZip(entries: ArchiveEntry[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  let current: Readable | undefined;
  for (const entry of entries) {
    zip.addReadStreamLazy(entry.path, { compressionLevel: constants.Z_BEST_SPEED }, (give) => {
      current = bytesOf(entry).on("error", (error) => output.destroy(error));
      give(null, current);
    });
  }
  zip.end();
  return output.on("close", () => current?.destroy());
}

export function writeTarGz(entries: ArchiveEntry[]): Readable {
  const archive = pack();
  const output = createGzip({ level: constants.Z_BEST_SPEED });
  async function fill(): Promise<void> {
    for (const entry of entries) {
      // A tar header gives the size ahead of the content, so each file is made once to measure it.
      let size = 0;
      for await (const chunk of entry.text()) size += Buffer.byteLength(chunk);
      await pipeline(bytesOf(entry), archive.entry({ name: entry.path, size }));
    }
    archive.finalize();
  }
  Promise.all([fill(), pipeline(archive, output)]).catch((error) => output.destroy(error));
  return output;
}
