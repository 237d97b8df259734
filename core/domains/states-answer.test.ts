import { expect, it } from "vitest";
import type { Domain } from "../records.ts";
import { DOMAIN_RULES } from "./index.ts";

const POSITION = { fen: "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4" };
const CHOICES = { options: ["36", "9", "0.9"].map((text, index) => ({ letter: "ABC"[index], text })) };
const MISTAKES = { chess: "h2h4", math: "A", l2: "I has cat." };

it.each<[Domain, object, string, string, boolean]>([
  ["chess", POSITION, "b1c3", "Play b1c3.", true],
  ["chess", POSITION, "b1c3", "Better is 4. **Nc3**!", true],
  ["chess", POSITION, "b1c3", "Bring your knight out to c3.", true],
  ["chess", POSITION, "b1c3", "Which knight is still at home? Look at c3.", false],
  ["chess", POSITION, "b1c3", "After h4 Nf6, what defends e4?", false],
  ["chess", POSITION, "d2d3", "Try d3.", true],
  ["chess", POSITION, "e1g1", "It is time to castle.", true],
  ["chess", POSITION, "e1g1", "Is your king safe?", false],
  ["math", CHOICES, "B", "It is option B.", true],
  ["math", CHOICES, "B", "You chose A, but half of 18 is 9.", true],
  ["math", CHOICES, "B", "Is 0.9 or 90 near half of 18?", false],
  ["math", { options: [] }, "3/4", "You should get 3/4.", true],
  ["math", { options: [] }, "3", "Is it more than 3/4?", false],
  ["l2", {}, "have", "With 'I', the verb is 'have'.", true],
  ["l2", {}, "have", "You have the wrong form here, and it's the verb's fault.", false],
  ["l2", {}, "the", "Add the before the noun.", true],
  ["l2", {}, "children", "The plural is children.", true],
  ["l2", {}, ",", 'Put "," here.', true],
  ["l2", {}, ",", "Here, something is missing.", false],
  ["l2", {}, "delete", "Leave it out.", true],
  ["l2", {}, "delete", "What does this word add?", false],
])("in %s, %#: tells whether guidance states the answer", (domain, problem, correction, guidance, expected) => {
  const record = { id: "1", problem, correction, wrongAnswer: MISTAKES[domain], mode: "any", guidance: "" };
  expect(DOMAIN_RULES[domain].statesAnswer({ ...record, kind: "guided", statesAnswer: false }, guidance)).toBe(
    expected,
  );
});
