import { type Document, isMap, isNode, isScalar, LineCounter, parse, parseDocument, type Range } from "yaml";
import { InputError, quote } from "../input-error.ts";
import { type Description, descriptionSchema } from "./description.ts";

const MAX_FILE_CHARACTERS = 100_000;
/** Past this, a file is too long whatever its characters are. */
export const MAX_FILE_BYTES = 3 * MAX_FILE_CHARACTERS;
export const fileTooLong = (name: string): InputError =>
  new InputError(`${name}: an experiment file can hold 100,000 characters at most.`);

type Path = readonly PropertyKey[];

/** The change that puts a file on another dataset. */
export const onDataset = (dataset: string): string => `data=${JSON.stringify({ dataset })}`;

/** An experiment as YAML. It remembers where everything stood, so that a fault found later can name its line. */
export class ExperimentFile {
  readonly description: Description;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly changedPaths: string[][] = [];

  /** A change is such as `settings.guidedShare=0.3`. Its value is YAML, and an empty one removes the key. */
  constructor(
    text: string,
    private readonly name: string,
    changes: string[] = [],
  ) {
    if (text.length > MAX_FILE_CHARACTERS) throw fileTooLong(name);
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, logLevel: "error" });
    const [error] = this.document.errors;
    if (error) throw new InputError(`${this.lineAt(error.pos[0])}: this is not valid YAML. ${error.message}.`);
    for (const change of changes) this.apply(change);

    const result = descriptionSchema.safeParse(this.contents());
    if (!result.success) {
      const [issue] = result.error.issues;
      throw issue.code === "unrecognized_keys"
        ? this.faultAt([...issue.path, issue.keys[0]], "there is no such key")
        : this.faultAt(issue.path, issue.message);
    }
    this.description = result.data;
  }

  faultAt(path: Path, cause: string): InputError {
    const key = path.map(String).join(".");
    return new InputError([this.placeOf(path), key, cause].filter(Boolean).join(": "));
  }

  private apply(change: string): void {
    const [, key, value] = /^([\w.]+)=(.*)$/s.exec(change) ?? [];
    if (!key) throw new InputError(`Write the change ${quote(change)} as KEY=VALUE, such as settings.guidedShare=0.3.`);
    const path = key.split(".");
    try {
      if (value) this.document.setIn(path, this.document.createNode(parse(value, { logLevel: "error" })));
      else if (this.document.hasIn(path)) this.document.deleteIn(path);
    } catch (error) {
      throw new InputError(`The change ${quote(change)} cannot be made. ${(error as Error).message}`);
    }
    this.changedPaths.push(path);
  }

  private contents(): unknown {
    try {
      return this.document.toJS();
    } catch (error) {
      throw new InputError(`${this.name}: an alias (*name) cannot be followed. ${(error as Error).message}.`);
    }
  }

  private lineAt(offset: number): string {
    return `${this.name}, line ${this.lines.linePos(offset).line}`;
  }

  /** What is missing is placed at whatever should have held it. */
  private placeOf(path: Path): string {
    if (path.length === 0) return this.name;
    const isChanged = this.changedPaths.some((changed) => changed.every((key, depth) => key === String(path[depth])));
    if (isChanged) return `${this.name}, as changed`;
    const range = this.rangeOf(path);
    return range ? this.lineAt(range[0]) : this.placeOf(path.slice(0, -1));
  }

  /** In a mapping it is the key's, as the value may start on the next line. */
  private rangeOf(path: Path): Range | null | undefined {
    const parent = this.document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : this.document.getIn(path, true);
    return isNode(node) ? node.range : undefined;
  }
}
