import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import type { Lint, LintKind } from "harper.js";
import type { Issue } from "../../../core/domains/domain.ts";
import type { IssueType } from "../../../core/domains/l2/error-profile.ts";
import type { Backend } from "./checker.ts";

const ISSUE_TYPE_OF: Record<LintKind, IssueType> = {
  Spelling: "misspelling",
  Typo: "misspelling",
  BoundaryError: "misspelling",
  Eggcorn: "misspelling",
  Malapropism: "misspelling",
  Agreement: "grammar",
  Grammar: "grammar",
  Nonstandard: "grammar",
  Usage: "grammar",
  WordChoice: "grammar",
  WordOrder: "grammar",
  Capitalization: "typographical",
  Punctuation: "typographical",
  Enhancement: "style",
  Readability: "style",
  Redundancy: "style",
  Repetition: "style",
  Style: "style",
  Miscellaneous: "uncategorized",
  Formatting: "whitespace",
  Regionalism: "inconsistency",
};

export async function openHarper(): Promise<Backend> {
  const [{ LocalLinter, Dialect }, { binary }] = await Promise.all([import("harper.js"), import("harper.js/binary")]);
  const linter = new LocalLinter({ binary, dialect: Dialect.American });
  await linter.setup();
  // The package does not export its manifest.
  const { version } = JSON.parse(await readFile(new URL("../package.json", binary.url), "utf8"));
  return {
    name: `harper.js ${version}`,
    concurrency: 1,
    async check(text) {
      // It works on this thread, which the job's heartbeats share.
      await setImmediate();
      return (await linter.lint(text, { language: "plaintext" })).map(toIssue);
    },
    close: () => linter.dispose(),
  };
}

function toIssue(lint: Lint): Issue {
  const span = lint.span();
  const type = ISSUE_TYPE_OF[lint.lint_kind() as LintKind];
  const issue = { start: span.start, end: span.end, type, message: lint.message() };
  span.free();
  lint.free();
  return issue;
}
