import { listed } from "../../core/collections.ts";
import { pseudonymOf } from "../annotators/annotator.ts";
import type { Study } from "../studies/study.ts";
import { ACCEPTED_GIVEAWAYS, type StudyEvent, UNBLINDED } from "../studies/study-event.ts";
import type { RaterResult } from "./results.ts";

/** Whatever weakens the results travels with them. */
export function resultNotes(study: Study, events: StudyEvent[], raters: RaterResult[]): string[] {
  const named = (some: RaterResult[]): string => listed(some.map(({ annotator }) => pseudonymOf(annotator)));
  const unblinding = events.find(({ action }) => action.startsWith(UNBLINDED));
  const accepted = events.find(({ action }) => action.includes(ACCEPTED_GIVEAWAYS) && !action.startsWith(UNBLINDED));
  const leads = raters.filter(({ annotator }) => annotator.isLead);
  const inattentive = raters.filter(({ checksFailed }) => checksFailed > 0);
  return [
    unblinding && `${unblinding.actor}, ${unblinding.createdAt.toISOString().slice(0, 10)}: ${unblinding.action}`,
    study.state !== "CLOSED" && "The study is not closed, so these figures can change.",
    accepted && "The study was opened with text that may give a condition away.",
    raters.some(({ annotator }) => annotator.isImported) &&
      "Imported ratings were gathered elsewhere, so this lab cannot vouch that they were blind.",
    leads.length > 0 && `Leads, who may have known the conditions, are among the raters: ${named(leads)}.`,
    inattentive.length > 0 && `Raters who failed an attention check are included: ${named(inattentive)}.`,
  ].filter((note) => typeof note === "string");
}
