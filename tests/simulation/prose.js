/** The text around what is planted. */

const SUBJECTS = [
  "The board",
  "Our supplier",
  "Every tenant",
  "A contractor",
  "The harbour office",
  "This branch",
];
const VERBS = [
  "has approved",
  "must return",
  "will inspect",
  "recommends",
  "no longer accepts",
  "is testing",
];
const ENDS = [
  "for the north wing",
  "under the new lease",
  "before signing",
  "at its own expense",
  "on request",
];

const SAYINGS = [
  "A smooth sea never made a skilled sailor.",
  "Measure twice and you will cut only once.",
  "Many hands make light work of a heavy load.",
  "Still waters are the ones that run deepest.",
  "Fortune favours those who come prepared.",
  "Even a long journey begins with one step.",
  "Good fences tend to make good neighbours.",
];

/** What a page says that never changes, by language. */
export const STANDING = {
  en: [
    "These conditions apply to all who use our rooms and our equipment.",
    "Questions about them go to the front desk, which answers in writing.",
    "Nothing here limits the rights that the law gives you.",
  ],
  de: [
    "Diese Bedingungen gelten für alle, die unsere Räume und Geräte nutzen.",
    "Fragen dazu beantwortet der Empfang schriftlich.",
    "Ihre gesetzlichen Rechte bleiben unberührt.",
  ],
};

/** The sentence that a word is planted in. It follows from the word, so a new word is a new sentence. */
export function sentenceOf(word) {
  const by = (choices, at) => choices[(word.charCodeAt(at) + word.charCodeAt(at + 1)) % choices.length];
  return `${by(SUBJECTS, 1)} ${by(VERBS, 2)} ${word} ${by(ENDS, 4)}.`;
}

/** The saying that a page's nth answer has. */
export function sayingOf(nth) {
  return SAYINGS[nth % SAYINGS.length];
}

const SKIES = ["sunny", "light rain", "fog", "heavy rain", "snow showers", "clear", "windy"];

/** The weather that a page's nth answer has. */
export function weatherLine(nth) {
  return `Weather: ${SKIES[nth % SKIES.length]}`;
}

export function clockLine(time) {
  return `Generated at ${new Date(time).toISOString().slice(0, 19).replace("T", " ")}`;
}
