import { QueryFailedError } from "typeorm";
import { expect, it } from "vitest";
import { InputError } from "../core/input-error.ts";
import { describeError } from "./log.ts";

it("says what failed and where, and leaves out what a user wrote", () => {
  const driverError = Object.assign(new Error('invalid input: "Ada\n    at "home""'), { code: "22P02", detail: "Ada" });
  const failed = describeError(new QueryFailedError("SELECT $1", ["Ada"], driverError));
  expect(failed).toMatchObject({
    message: 'invalid input: "…"',
    code: "22P02",
    stack: expect.stringContaining("log.test.ts"),
  });
  const described = [failed, describeError(new InputError("Ada.pgn, line 3: no moves")), describeError("Ada")];
  expect(JSON.stringify(described)).not.toMatch(/Ada|home/);
});
