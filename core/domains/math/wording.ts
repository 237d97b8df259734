/** The sentences of math guidance. In every list, the last phrasing is kept for test records. */

export const PHRASINGS = {
  rejects: [
    "{wrong} is not right.",
    "You chose {wrong}, which is a mistake.",
    "Your answer {wrong} is wrong.",
    "{wrong} does not work here.",
    "I am afraid that {wrong} is a mistake.",
  ],
  commonSlip: [
    "Many students slip in the same way.",
    "It is a common mistake.",
    "Plenty of others answered as you did.",
    "That slip is a common one.",
  ],
  states: [
    "The right answer is {key}.",
    "You should have chosen {key}.",
    "The correct option is {key}.",
    "Choose {key} instead.",
    "Work it through and you get {key}.",
    "The answer you should get is {key}.",
  ],
  asksWhy: [
    "How did you arrive at {wrong}?",
    "What happens when you check {wrong} against the question?",
    "Are you sure about {wrong}?",
    "Does {wrong} hold up when you check it?",
  ],
  asksToRuleOut: [
    "Can you see why {other} cannot be right either?",
    "What rules out {other} as well?",
    "Why would {other} fail too?",
    "Why can we also cross out {other}?",
    "Can you say why {other} would fail as well?",
  ],
  asksLarger: [
    "Should the result not be larger?",
    "Why must the answer be greater than yours?",
    "Could your answer be too small?",
    "What tells you that the result is greater?",
  ],
  asksSmaller: [
    "Should the result not be smaller?",
    "Why must the answer be less than yours?",
    "Could your answer be too big?",
    "What tells you that the result is less?",
  ],
  skill: [
    "This question is about {skill}.",
    "The idea to revise here is {skill}.",
    "Go back to what you know of {skill}.",
    "Think about the rules of {skill}.",
  ],
  check: [
    "A right answer still fits when you put it back into the question.",
    "Test each possibility against everything that the question says.",
    "Work in small steps, and check each before the next.",
    "Reason it out first, and only then look for your result.",
  ],
  sign: [
    "A number and its negative are different values, so mind the sign.",
    "Signs matter: the size can be right while the sign is not.",
    "Keep track of which quantities are negative.",
    "Follow the sign through every step.",
  ],
  placeValue: [
    "Each place is worth ten times the next, so mind the place value.",
    "The same digits mean another number when the decimal point moves.",
    "Powers of ten change the place of the digits.",
    "Check the place value of your digits.",
  ],
  reciprocal: [
    "Order matters in division: swapping the two numbers gives the reciprocal.",
    "A fraction turned upside down is another number.",
    "Ask which quantity is divided by which.",
    "Make sure that your division is not upside down.",
  ],
  larger: [
    "An estimate shows that the result must be larger.",
    "Estimate first: the result is greater than yours.",
    "Rounding the numbers shows that yours is too small.",
    "A rough estimate comes out larger than yours.",
  ],
  smaller: [
    "An estimate shows that the result must be smaller.",
    "Estimate first: the result is less than yours.",
    "Rounding the numbers shows that yours is too big.",
    "A rough estimate comes out smaller than yours.",
  ],
};
export type Remark = keyof typeof PHRASINGS;
